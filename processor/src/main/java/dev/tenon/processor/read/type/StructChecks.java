package dev.tenon.processor.read.type;

import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.TypeUse;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/** Checks a record or bean as a whole: its supertypes, and the annotations on them and their members. */
final class StructChecks {
    private StructChecks() {}

    /** Reports each mistake, and returns whether the type's properties can still be read. */
    static boolean check(
            TypeUse use, List<TypeUse> hierarchy, List<AnnotationUse> classAnnotations, Position at, Faults faults) {
        TypeElement type = use.element();
        if (UnionReader.isAbstract(type)) {
            faults.add(
                    Rule.UNSUPPORTED_TYPE,
                    at,
                    use
                            + " is abstract and its subtypes are unknown. Make it sealed, list them in @JsonSubTypes, or use a record.");
            return false;
        }
        for (TypeUse supertype : hierarchy) {
            if (supertype.kind() == TypeKind.ERROR) {
                faults.add(
                        Rule.UNRESOLVED_TYPE,
                        at,
                        supertype + ", which " + use + " extends, was not found. Check the import and the class path.");
                return false;
            }
            if (supertype.isRaw() && supertype.element().getKind().isClass()) {
                faults.add(
                        Rule.UNSUPPORTED_TYPE,
                        at,
                        Site.of(type),
                        use + " extends the raw type " + supertype + ". Give its type arguments.");
                return false;
            }
            for (Element member : supertype.element().getEnclosedElements()) {
                List<AnnotationUse> annotations = AnnotationUse.on(member);
                if (!(member instanceof TypeElement || member instanceof RecordComponentElement)
                        && !JacksonAnnotations.ignores(annotations)) {
                    JacksonAnnotations.check(annotations, at, faults);
                }
            }
        }
        JacksonAnnotations.check(classAnnotations, at, faults);
        if (at.isInput()) {
            ConstraintReader.refuseCustom(classAnnotations, at, faults);
        }
        return true;
    }
}
