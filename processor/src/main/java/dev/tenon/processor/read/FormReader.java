package dev.tenon.processor.read;

import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Form;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.ValueType;
import dev.tenon.processor.read.type.Converters;
import dev.tenon.processor.read.type.Position;
import dev.tenon.processor.read.type.TypeReader;
import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AskedTypes;
import dev.tenon.processor.source.Compilation;
import dev.tenon.processor.source.Reading;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/** Finds and checks the records that a server may show to the user as forms. */
final class FormReader {
    private final Reading reading;

    FormReader(Reading reading) {
        this.reading = reading;
    }

    /** The forms of this compilation, by qualified name. Any server in it may reach any, through a helper or an interceptor. */
    Map<String, TypeElement> find() {
        Compilation compilation = reading.compilation();
        Map<String, TypeElement> forms = new TreeMap<>();
        for (String name : compilation.markedForms()) {
            TypeElement type = compilation.elements().getTypeElement(name);
            add(type, Site.of(type), forms);
        }
        for (AskedTypes.Use use : compilation.askedTypes()) {
            Site caller = Site.of(compilation.elements().getTypeElement(use.caller()));
            Optional<TypeElement> type = use.resolve(compilation);
            if (!use.isCertain(compilation)) {
                type.filter(this::isValidForm).ifPresent(record -> add(record, caller, forms));
            } else if (use.local()) {
                reading.report(
                        Rule.BAD_FORM,
                        caller,
                        "The form " + use.written()
                                + " is declared inside a method, where generated code cannot see it. Move it into the class.");
            } else if (type.isEmpty()) {
                reading.report(
                        Rule.UNRESOLVED_TYPE,
                        caller,
                        "The form " + use.written()
                                + " was not found, and no processor generated it. Check the import and the class path.");
            } else {
                add(type.get(), reading.narrowest(Site.of(type.get()), caller), forms);
            }
        }
        return forms;
    }

    /** Reads the type on trial. What a call of another library names is no mistake, so nothing is reported. */
    private boolean isValidForm(TypeElement type) {
        Reading trial = new Reading(
                reading.compilation(),
                reading.docs(),
                reading.typeUses(),
                reading.naming(),
                reading.dialect(),
                new Report());
        TypeReader types = new TypeReader(
                trial,
                new Converters(trial, List.of(), List.of(), Site.of(type)),
                reading.compilation().packageOf(type));
        return isPlainRecord(type)
                && new FormReader(trial).read(type, types, Site.of(type)).isPresent()
                && !trial.report().hasErrors();
    }

    private static boolean isPlainRecord(TypeElement type) {
        return type.getKind() == ElementKind.RECORD && type.getTypeParameters().isEmpty();
    }

    private void add(TypeElement type, Site site, Map<String, TypeElement> forms) {
        if (isPlainRecord(type)) {
            forms.put(type.getQualifiedName().toString(), type);
        } else {
            reading.report(
                    Rule.BAD_FORM,
                    site,
                    type.getSimpleName()
                            + " cannot be a form. Use a record without type parameters, such as record Confirm(boolean ok) {}.");
        }
    }

    Optional<Form> read(TypeElement record, TypeReader types, Site fallback) {
        Position at = new Position(
                Direction.INPUT, record.getSimpleName().toString(), reading.narrowest(Site.of(record), fallback));
        Optional<ValueType> read = types.read(reading.typeUses().of(record), at);
        if (!(read.orElse(null) instanceof ValueType.Reference reference)) {
            read.ifPresent(
                    any -> reading.report(
                            Rule.BAD_FORM,
                            at.site(),
                            record.getSimpleName()
                                    + " is a form, and has Jackson annotations that hosts cannot show. Use a record without them."));
            return Optional.empty();
        }
        Form form =
                new Form(reading.compilation().elements().getBinaryName(record).toString(), reference, types.table());
        for (Property field : form.fields()) {
            ValueType type = field.type().core();
            boolean multipleChoice =
                    type instanceof ValueType.Sequence list && list.element() instanceof ValueType.Enumeration;
            if (!(type instanceof ValueType.Scalar || type instanceof ValueType.Enumeration || multipleChoice)) {
                reading.report(
                        Rule.BAD_FORM,
                        Site.of(field.site().element()),
                        record.getSimpleName() + " is a form, and hosts cannot show its " + field.javaName()
                                + ". Use a string, number, boolean, date, enum or list of enums.");
            }
        }
        return Optional.of(form);
    }
}
