package dev.tenon.processor.model;

import dev.tenon.processor.report.Site;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a {@link ValueType.Reference} stands for. */
public sealed interface Definition {
    /** The type's own description, or the empty string. */
    String description();

    /** A record or a bean. */
    sealed interface Struct extends Definition {
        @Nullable
        Tag tag();

        /** All that travels, any tag first. */
        List<Property> properties();
    }

    /**
     * A record or bean that is read from the client.
     *
     * @param factory the static method that builds it, if not a constructor
     * @param setters what is set after it is built
     */
    record Built(
            String description,
            @Nullable Tag tag,
            @Nullable String factory,
            List<Argument> arguments,
            List<Accessor> setters,
            boolean ignoresUnknown)
            implements Struct {
        @Override
        public List<Property> properties() {
            return Stream.of(
                            Stream.ofNullable(tag).map(each -> each.property(Direction.INPUT)),
                            Argument.properties(arguments).stream(),
                            setters.stream().map(Accessor::property))
                    .flatMap(Function.identity())
                    .toList();
        }
    }

    /** A record or bean that is written to the client. */
    record Written(String description, @Nullable Tag tag, List<Accessor> getters) implements Struct {
        @Override
        public List<Property> properties() {
            return Stream.concat(
                            Stream.ofNullable(tag).map(each -> each.property(Direction.OUTPUT)),
                            getters.stream().map(Accessor::property))
                    .toList();
        }
    }

    /** A choice of subtypes, each listed before any that it extends. */
    record Union(String description, String discriminator, List<Variant> variants) implements Definition {}

    /** The method or field that reaches a property. */
    record Accessor(Property property, String member, boolean isField) {}

    /** A subtype, whose definition is a {@link Struct}. */
    record Variant(String tag, ValueType.Reference type, Site site) {}
}
