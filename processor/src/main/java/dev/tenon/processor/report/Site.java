package dev.tenon.processor.report;

import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Where a finding points: an element, one of its annotations, or one of that annotation's values. Valid for one round. */
public record Site(
        Element element,
        @Nullable AnnotationMirror annotation,
        @Nullable AnnotationValue value) {
    public static Site of(Element element) {
        return new Site(element, null, null);
    }
}
