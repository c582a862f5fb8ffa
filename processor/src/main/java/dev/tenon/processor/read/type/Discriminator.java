package dev.tenon.processor.read.type;

import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Names;
import dev.tenon.processor.source.TypeUse;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;

/** Names the property that tells subtypes apart, and its values, by the annotations on a type and its supertypes. */
record Discriminator(List<TypeUse> hierarchy) {
    Optional<AnnotationUse> typeInfo() {
        return inherited(JacksonAnnotations.TYPE_INFO).findFirst();
    }

    String name() {
        return typeInfo().map(info -> info.text("property").orElse("@type")).orElse("type");
    }

    String valueFor(TypeElement subtype) {
        String simpleName = subtype.getSimpleName().toString();
        boolean asWritten = typeInfo().flatMap(info -> info.text("use")).equals(Optional.of("SIMPLE_NAME"));
        return inherited(JacksonAnnotations.SUB_TYPES)
                .flatMap(subTypes -> subTypes.list("value", AnnotationUse.class).stream())
                .filter(listed ->
                        listed.values().get("value") instanceof DeclaredType type && subtype.equals(type.asElement()))
                .flatMap(listed -> listed.text("name").stream())
                .findFirst()
                .or(() -> AnnotationUse.find(subtype, JacksonAnnotations.TYPE_NAME)
                        .flatMap(name -> name.text("value")))
                .orElse(asWritten ? simpleName : Names.snakeCase(simpleName));
    }

    private Stream<AnnotationUse> inherited(String annotation) {
        return hierarchy.stream()
                .filter(supertype -> supertype.kind() == TypeKind.DECLARED)
                .flatMap(supertype -> AnnotationUse.find(supertype.element(), annotation).stream());
    }
}
