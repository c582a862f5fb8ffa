package dev.tenon.internal.jackson;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.PropertyBindingException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.PolymorphicTypeValidator;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.tenon.internal.reflect.BeanClass;
import dev.tenon.internal.reflect.OptionalClasses;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Type;
import java.time.DateTimeException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The application's Jackson 2, for the classes that are annotated for it. */
final class Jackson2Mapper implements Mapper {
    /** Found by name, since a shaded jar may have lost its service files. */
    private static final List<String> OPTIONAL_MODULES = List.of(
            "com.fasterxml.jackson.datatype.guava.GuavaModule",
            "com.fasterxml.jackson.datatype.jdk8.Jdk8Module",
            "com.fasterxml.jackson.datatype.joda.JodaModule",
            "com.fasterxml.jackson.datatype.jsr310.JavaTimeModule",
            "com.fasterxml.jackson.module.kotlin.KotlinModule",
            "com.fasterxml.jackson.module.paramnames.ParameterNamesModule",
            "org.openapitools.jackson.nullable.JsonNullableModule");

    private final ObjectMapper mapper;
    private final Map<Type, ObjectReader> readers = new ConcurrentHashMap<>();
    private final Map<List<Type>, Root> roots = new ConcurrentHashMap<>();

    private Jackson2Mapper(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    /** Starts from a copy of the application's mapper, if there is one. */
    static Mapper create(@Nullable Object own, WireRules rules) {
        ObjectMapper mapper = own != null ? new Copy((ObjectMapper) own) : standard();
        return new Jackson2Mapper(mapper.setAnnotationIntrospectors(
                        new Jackson2Introspector(mapper.getSerializationConfig().getAnnotationIntrospector(), rules),
                        new Jackson2Introspector(
                                mapper.getDeserializationConfig().getAnnotationIntrospector(), rules))
                .registerModule(new Jackson2Module())
                .setDefaultPropertyInclusion(PropertyRules.defaultWithoutNulls(
                        mapper.getSerializationConfig().getDefaultPropertyInclusion()))
                .deactivateDefaultTyping()
                .setPolymorphicTypeValidator(new NoClassNames())
                .disable(
                        SerializationFeature.WRAP_ROOT_VALUE,
                        SerializationFeature.INDENT_OUTPUT,
                        SerializationFeature.FAIL_ON_EMPTY_BEANS,
                        SerializationFeature.WRITE_DATES_AS_TIMESTAMPS,
                        SerializationFeature.WRITE_ENUMS_USING_TO_STRING)
                .disable(
                        DeserializationFeature.UNWRAP_ROOT_VALUE,
                        DeserializationFeature.ACCEPT_FLOAT_AS_INT,
                        DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE,
                        DeserializationFeature.READ_ENUMS_USING_TO_STRING)
                .enable(
                        DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                        DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES));
    }

    private static ObjectMapper standard() {
        JsonMapper.Builder builder = JsonMapper.builder()
                .enable(MapperFeature.USE_STD_BEAN_NAMING)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                // As in Jackson 3: a getter's list is often a copy, or cannot be changed.
                .disable(MapperFeature.USE_GETTERS_AS_SETTERS)
                .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                // A setter that is not public counts only beside a getter that is.
                .visibility(PropertyAccessor.SETTER, JsonAutoDetect.Visibility.PUBLIC_ONLY);
        OPTIONAL_MODULES.forEach(
                name -> OptionalClasses.instantiate(name).ifPresent(module -> builder.addModule((Module) module)));
        return builder.build();
    }

    @Override
    public byte[] write(Object value, Type declared) {
        try {
            Root root =
                    roots.computeIfAbsent(List.of(declared, value.getClass()), any -> root(declared, value.getClass()));
            return root.writer().writeValueAsBytes(root.holder().apply(value));
        } catch (IOException e) {
            throw Failures.ofWriting(e, path(e));
        }
    }

    /** A view is written as it is declared, and any other value as its own class. */
    private Root root(Type declared, Class<?> actual) {
        JavaType type = mapper.constructType(declared);
        TypeFactory types = mapper.getTypeFactory();
        if (SubtypeRules.isView(type.getRawClass())) {
            return new Root(mapper.writerFor(type), value -> value);
        }
        if (SubtypeRules.needsDiscriminator(type.getRawClass())) {
            return new Root(
                    mapper.writerFor(types.constructReferenceType(AtomicReference.class, type)), AtomicReference::new);
        }
        if (!type.hasGenericTypes()) {
            return new Root(mapper.writer(), value -> value);
        }
        JavaType specialized = types.constructSpecializedType(type, actual, true);
        return type.getContentType() == null || SubtypeRules.isView(Jackson2Introspector.heldClass(type))
                ? new Root(mapper.writerFor(specialized), value -> value)
                : new Root(mapper.writerFor(types.constructParametricType(Declared.class, specialized)), Declared::new);
    }

    /** Jackson takes a discriminator from a declared type only for what another value holds, so a result may need a holder. */
    private record Root(ObjectWriter writer, UnaryOperator<Object> holder) {}

    @Override
    public @Nullable Object read(byte[] json, Type type, boolean strict) {
        try {
            ObjectReader reader = readers.computeIfAbsent(type, any -> mapper.readerFor(mapper.constructType(type)));
            return (strict ? reader : reader.without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES))
                    .readValue(json);
        } catch (InvalidDefinitionException e) {
            throw Failures.ofDefinition(new UncheckedIOException(e), path(e));
        } catch (IOException e) {
            Class<?> target = e instanceof MismatchedInputException mismatch
                    ? mismatch.getTargetType()
                    : e instanceof ValueInstantiationException refused
                            ? refused.getType().getRawClass()
                            : null;
            throw Failures.ofReading(
                    e,
                    path(e),
                    target,
                    e instanceof PropertyBindingException unknown ? unknown.getKnownPropertyIds() : null,
                    this);
        } catch (IllegalArgumentException | DateTimeException ofRootDeserializer) {
            throw Failures.ofReading(ofRootDeserializer, List.of(), null, null, this);
        }
    }

    private static List<Failures.Step> path(IOException failure) {
        return failure instanceof JsonMappingException placed
                ? placed.getPath().stream()
                        .map(step -> new Failures.Step(step.getFrom(), step.getFieldName(), step.getIndex()))
                        .toList()
                : List.of();
    }

    @Override
    public boolean hasMixIn(Class<?> type) {
        return BeanClass.hierarchy(type).stream().anyMatch(each -> mapper.findMixInClassFor(each) != null);
    }

    @Override
    public Optional<Set<String>> settable(Class<?> type) {
        try {
            if (!(((DefaultDeserializationContext) mapper.getDeserializationContext())
                            .createDummyInstance(mapper.getDeserializationConfig())
                            .findNonContextualValueDeserializer(mapper.constructType(type))
                    instanceof BeanDeserializerBase bean)) {
                return Optional.empty();
            }
            Set<String> names = new HashSet<>();
            bean.properties().forEachRemaining(property -> names.add(property.getName()));
            return Optional.of(names);
        } catch (JsonMappingException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Set<String> getters(Class<?> type) {
        Set<String> getters = new HashSet<>();
        try {
            mapper.getSerializerProviderInstance()
                    .findValueSerializer(type)
                    .properties()
                    .forEachRemaining(
                            property -> getters.add(property.getMember().getName()));
        } catch (JsonMappingException e) {
            throw new UncheckedIOException(e);
        }
        return getters;
    }

    /** Jackson's own {@code copy()} refuses a subclass that does not override it, and applications write such subclasses. */
    private static final class Copy extends ObjectMapper {
        private static final long serialVersionUID = 1;

        Copy(ObjectMapper own) {
            super(own);
        }
    }

    /** Refuses a class name as a type id, before the class is loaded. Jackson itself names a subtype that it has deduced. */
    private static final class NoClassNames extends PolymorphicTypeValidator.Base {
        private static final long serialVersionUID = 1;

        @Override
        public Validity validateSubClassName(MapperConfig<?> config, JavaType baseType, String name) {
            return SubtypeRules.declares(baseType.getRawClass(), name) ? Validity.ALLOWED : Validity.DENIED;
        }
    }
}
