package dev.tenon.processor.validate;

import dev.tenon.processor.model.Feature;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.ServedClass;
import dev.tenon.processor.model.ServerModel;
import dev.tenon.processor.model.TypeDefinition;
import dev.tenon.processor.model.TypeTable;
import dev.tenon.processor.model.ValueType;
import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.schema.Defaults;
import dev.tenon.processor.schema.ServerDocuments;
import dev.tenon.spi.codec.BadInput;
import dev.tenon.spi.text.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks a server for duplicates, bad defaults and sizes that hosts cut. */
public final class ServerValidator {
    private final ServerModel server;
    private final Report report;

    public ServerValidator(ServerModel server, Report report) {
        this.server = server;
        this.report = report;
    }

    /** Returns the server's documents, unless it has errors, found here or before. */
    public Optional<ServerDocuments> validate() {
        checkDistinct("tool", all(ServedClass::tools), Feature::name, Feature::name);
        checkDistinct(
                "prompt",
                Stream.<Feature>concat(all(ServedClass::prompts), server.files().prompts().stream()),
                Feature::name,
                Feature::name);
        checkDistinct(
                "resource",
                all(ServedClass::resources),
                resource -> resource.template().shape(),
                Feature.Resource::uri);
        for (ServedClass served : server.classes()) {
            served.invocations()
                    .flatMap(each -> each.parameters().stream())
                    .forEach(parameter -> checkDefault(parameter, served.types()));
        }
        for (TypeTable table : server.typeTables()) {
            for (TypeDefinition definition : table.definitions().values()) {
                if (definition instanceof TypeDefinition.Union union) {
                    checkDiscriminator(union, table);
                } else {
                    ((TypeDefinition.Struct) definition)
                            .properties()
                            .forEach(property -> checkDefault(property, table));
                }
            }
        }
        // A class that is read alone may complete the prompts, or list the resources, of a server elsewhere.
        if (!server.name().isEmpty()) {
            new CompleterChecks(server, report).check();
            ListerChecks.check(server, report);
            SkillChecks.check(server, report);
        }
        // Sizes are measured on the schemas, which only a valid model has.
        if (report.hasErrors()) {
            return Optional.empty();
        }
        ServerDocuments documents = new ServerDocuments(server, report);
        new HostLimits(server, report).check(documents);
        return report.hasErrors() ? Optional.empty() : Optional.of(documents);
    }

    private <F> Stream<F> all(Function<ServedClass, List<F>> features) {
        return server.classes().stream().map(features).flatMap(List::stream);
    }

    private <F extends Feature> void checkDistinct(
            String kind, Stream<F> features, Function<F, String> key, Function<F, String> label) {
        Map<String, F> seen = new HashMap<>();
        features.forEach(feature -> {
            F earlier = seen.putIfAbsent(key.apply(feature), feature);
            if (earlier != null) {
                report.add(
                        Rule.DUPLICATE_NAME,
                        feature.site(),
                        earlier.origin() + " and " + feature.origin() + " are both the " + kind + " "
                                + label.apply(feature) + ". "
                                + (kind.equals("resource") ? "Change one URI." : "Rename one."));
            }
        });
    }

    private void checkDefault(Property property, TypeTable table) {
        if (property.defaultText() == null) {
            return;
        }
        if (property.type() instanceof ValueType.Maybe maybe && maybe.kind() != ValueType.Maybe.Kind.NULLABLE) {
            report.add(
                    Rule.BAD_DEFAULT,
                    property.site(),
                    property.javaName() + " has a default, so it is never empty. Drop the Optional or the default.");
            return;
        }
        try {
            Defaults.of(property, table);
        } catch (BadInput bad) {
            report.add(
                    Rule.BAD_DEFAULT,
                    property.site(),
                    "The default of " + property.javaName() + " does not fit: "
                            + String.valueOf(bad.getMessage()).replace("\n", "; ") + "."
                            + (property.type().core() instanceof ValueType.Enumeration choices
                                    ? Spelling.suggestion(property.defaultText(), choices.names())
                                    : ""));
        }
    }

    private void checkDiscriminator(TypeDefinition.Union union, TypeTable table) {
        for (TypeDefinition.Variant variant : union.variants()) {
            table.struct(variant.type()).properties().stream()
                    .filter(property -> property.name().equals(union.discriminator()))
                    .forEach(property -> report.add(
                            Rule.DUPLICATE_NAME,
                            Site.of(property.site().element()),
                            property.javaName()
                                    + " has the name of the discriminator that tells the subtypes apart. Rename it, or name the"
                                    + " discriminator with @JsonTypeInfo(use = Id.NAME, property = ...)."));
        }
    }
}
