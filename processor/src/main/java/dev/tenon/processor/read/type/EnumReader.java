package dev.tenon.processor.read.type;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.model.ValueType;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AnnotationUse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/** Reads an enum's constants. */
final class EnumReader {
    private final Faults faults;
    private final Declarations declarations;

    EnumReader(Faults faults, Declarations declarations) {
        this.faults = faults;
        this.declarations = declarations;
    }

    ValueType.Enumeration read(TypeElement type, List<? extends Element> members, Position at) {
        JacksonAnnotations.check(AnnotationUse.on(type), at, faults);
        Map<String, ValueType.Enumeration.Constant> constants = new LinkedHashMap<>();
        for (Element member : members) {
            List<AnnotationUse> annotations = AnnotationUse.on(member);
            JacksonAnnotations.checkEnumMember(annotations, at, faults);
            if (member.getKind() == ElementKind.ENUM_CONSTANT) {
                declarations.noteUse(member);
                String javaName = member.getSimpleName().toString();
                String name = JacksonAnnotations.name(annotations).orElse(javaName);
                ValueType.Enumeration.Constant earlier = constants.putIfAbsent(
                        name, new ValueType.Enumeration.Constant(name, javaName, PropertyReader.titleOf(annotations)));
                if (earlier != null) {
                    faults.add(
                            Rule.DUPLICATE_NAME,
                            at,
                            Site.of(member),
                            earlier.javaName() + " and " + javaName + " are both named " + name + ". Rename one.");
                }
            }
        }
        if (constants.isEmpty()) {
            faults.add(
                    Rule.UNSUPPORTED_TYPE,
                    at,
                    type.getSimpleName() + " has no constants, so no value fits it. Add one.");
        }
        return new ValueType.Enumeration(ClassName.get(type), List.copyOf(constants.values()));
    }
}
