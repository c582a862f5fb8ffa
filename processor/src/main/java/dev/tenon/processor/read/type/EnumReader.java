package dev.tenon.processor.read.type;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.model.ValueType;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Reading;
import dev.tenon.processor.source.TypeUse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/** Reads an enum's constants. */
final class EnumReader {
    private final Reading reading;
    private final Faults faults;
    private final Declarations declarations;

    EnumReader(Reading reading, Faults faults, Declarations declarations) {
        this.reading = reading;
        this.faults = faults;
        this.declarations = declarations;
    }

    ValueType.Enumeration read(TypeUse use, Position at) {
        TypeElement type = use.element();
        List<Element> members = reading.typeUses().hierarchy(use).stream()
                .filter(supertype -> supertype.kind() == TypeKind.DECLARED
                        && (supertype.equals(use)
                                || supertype.element().getKind().isInterface()))
                .<Element>flatMap(supertype -> reading.typeUses().members(supertype.element()).stream())
                .toList();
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
                        name,
                        new ValueType.Enumeration.Constant(
                                name,
                                javaName,
                                PropertyReader.titleOf(annotations),
                                reading.docs().of(member).text()));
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
