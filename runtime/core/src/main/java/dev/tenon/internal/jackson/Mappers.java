package dev.tenon.internal.jackson;

import dev.tenon.Naming;
import dev.tenon.spi.codec.CodecContext;
import dev.tenon.spi.codec.Converter;
import dev.tenon.spi.codec.Decoder;
import dev.tenon.spi.codec.Encoder;
import dev.tenon.spi.json.Json;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server's way to Jackson. It chooses the version for each type, and builds that version's mapper at first need. */
public final class Mappers implements CodecContext {
    private final Naming naming;
    private final Map<String, List<String>> constructors;
    private final List<Converter> converters;
    private final Libraries libraries;
    private final Map<Type, Mapper> chosen = new ConcurrentHashMap<>();
    private final Map<Class<?>, Boolean> customReading = new ConcurrentHashMap<>();
    private final Map<Class<?>, Set<String>> getters = new ConcurrentHashMap<>();
    private @Nullable Mapper jackson2;
    private @Nullable Mapper jackson3;
    private @Nullable Mappers plain;
    private volatile @Nullable Mappers asWritten;

    /** Takes the catalog's naming and constructors, and the codecs of the server's converter methods. */
    public Mappers(
            Naming naming, Map<String, List<String>> constructors, List<Converter> converters, Libraries libraries) {
        this.naming = naming;
        this.constructors = constructors;
        this.converters = converters;
        this.libraries = libraries;
    }

    /** Returns mappers with the default naming, and no converter or mapper of an application's. */
    public static Mappers standard() {
        return new Mappers(Naming.SNAKE_CASE, Map.of(), List.of(), Libraries.NONE);
    }

    @Override
    public byte[] write(Object value, Type declared) {
        // The declared type may say what a generic class holds, and the value's class what it really is.
        boolean generic = declared instanceof ParameterizedType
                && JacksonVersion.neededBy(value.getClass()).isEmpty();
        return mapperFor(generic ? declared : value.getClass()).write(value, declared);
    }

    @Override
    public @Nullable Object read(Object json, Type type) {
        return mapperFor(type).read(Json.write(json), type, true);
    }

    @Override
    public @Nullable Object readIgnoringUnknown(@Nullable Object json, Class<?> type) {
        return mapperFor(type).read(Json.write(json), type, false);
    }

    /** Has each version that can run write this value and read it back, for the JVM to archive the classes that takes. */
    public void roundTripInEachVersion(Object value) {
        for (JacksonVersion version : JacksonVersion.values()) {
            if (version.isUsable()) {
                Mapper mapper = mapper(version);
                Object unused = mapper.read(mapper.write(value, value.getClass()), value.getClass(), true);
            }
        }
    }

    @Override
    public CodecContext keepingJavaNames() {
        Mappers built = naming == Naming.AS_WRITTEN ? this : asWritten;
        if (built == null) {
            // Two threads may each make one. That is harmless, as nothing is loaded until it is used.
            built = new Mappers(Naming.AS_WRITTEN, constructors, converters, libraries);
            asWritten = built;
        }
        return built;
    }

    @Override
    public boolean hasOwnMapper() {
        return libraries.hasMapper();
    }

    @Override
    public boolean ownMapperReads(Class<?> type) {
        return hasOwnMapper() && customReading.computeIfAbsent(type, this::readsOtherwise);
    }

    /** A mapper has many ways to hide a property, so its properties are compared with those of a plain one. */
    private boolean readsOtherwise(Class<?> type) {
        Mapper own = mapperFor(type);
        return own.hasMixIn(type)
                || !(Modifier.isAbstract(type.getModifiers())
                        || own.settable(type)
                                .equals(plain().mapper(versionFor(type)).settable(type)));
    }

    private synchronized Mappers plain() {
        plain = plain != null ? plain : new Mappers(naming, constructors, converters, Libraries.NONE);
        return plain;
    }

    /** Whether the application gave a mapper of this version. */
    boolean isOwn(JacksonVersion version) {
        return (version == JacksonVersion.V2 ? libraries.jackson2() : libraries.jackson3()) != null;
    }

    @Override
    public boolean ownMapperHides(Class<?> type, String getter) {
        return hasOwnMapper()
                && !getters.computeIfAbsent(type, any -> mapperFor(type).getters(type))
                        .contains(getter);
    }

    @Override
    public @Nullable Encoder<Object> converterOf(Class<?> type) {
        Converter nearest = null;
        for (Converter converter : converters) {
            if (converter.encoder() != null
                    && converter.type().isAssignableFrom(type)
                    && (nearest == null || nearest.type().isAssignableFrom(converter.type()))) {
                nearest = converter;
            }
        }
        return nearest == null ? null : nearest.encoder();
    }

    Optional<Decoder<?>> converterTo(Class<?> type) {
        return converters.stream()
                .filter(each -> each.type() == type)
                .<Decoder<?>>flatMap(each -> Stream.ofNullable(each.decoder()))
                .findFirst();
    }

    @Override
    public @Nullable Object ownValidator() {
        return libraries.validator();
    }

    private Mapper mapperFor(Type type) {
        return chosen.computeIfAbsent(type, any -> mapper(versionFor(type)));
    }

    private JacksonVersion versionFor(Type type) {
        return JacksonVersion.neededBy(type).orElseGet(this::defaultVersion);
    }

    private JacksonVersion defaultVersion() {
        boolean onlyOwnIs2 = isOwn(JacksonVersion.V2) && !isOwn(JacksonVersion.V3);
        return onlyOwnIs2 || !JacksonVersion.V3.isUsable() ? JacksonVersion.V2 : JacksonVersion.V3;
    }

    synchronized Mapper mapper(JacksonVersion version) {
        if (!version.isUsable()) {
            throw new IllegalStateException(
                    "This value needs Jackson 3, which needs jackson-annotations 2.21 or later. Raise that version.");
        }
        if (version == JacksonVersion.V2) {
            jackson2 = jackson2 != null ? jackson2 : Jackson2Mapper.create(libraries.jackson2(), rules(version));
            return jackson2;
        }
        jackson3 = jackson3 != null ? jackson3 : Jackson3Mapper.create(libraries.jackson3(), rules(version));
        return jackson3;
    }

    private WireRules rules(JacksonVersion version) {
        return new WireRules(
                new PropertyRules(naming, constructors), new SubtypeRules(naming), new Substitutes(this, version));
    }
}
