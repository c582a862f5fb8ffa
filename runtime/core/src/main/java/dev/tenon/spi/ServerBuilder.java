package dev.tenon.spi;

import static java.util.Objects.requireNonNull;

import dev.tenon.Extension;
import dev.tenon.Interceptor;
import dev.tenon.ObjectSource;
import dev.tenon.Server;
import dev.tenon.ServerSettings;
import dev.tenon.Setting;
import dev.tenon.ToolDefinition;
import dev.tenon.Visibility;
import dev.tenon.internal.call.CallTimeout;
import dev.tenon.internal.call.ExceptionMapping;
import dev.tenon.internal.jackson.Libraries;
import dev.tenon.internal.server.DefaultServer;
import dev.tenon.internal.server.ExtensionRegistry;
import dev.tenon.internal.source.Catalog;
import dev.tenon.internal.source.CatalogReader;
import dev.tenon.internal.source.ToolChange;
import dev.tenon.spi.handler.Handlers;
import dev.tenon.spi.settings.DeclaredSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import tools.jackson.databind.ObjectMapper;

/**
 * The base of every generated builder. Building a server changes nothing global. Each builder is also a service of this
 * type, which is how a framework finds it.
 *
 * @param <B> the generated builder
 */
public abstract class ServerBuilder<B extends ServerBuilder<B>> {
    private final String serverName;
    private final List<Extension> extensions = new ArrayList<>();
    private Libraries libraries = Libraries.NONE;
    private ServerSettings settings = ServerSettings.DEFAULTS;

    protected ServerBuilder(String serverName) {
        this.serverName = serverName;
    }

    /** The name in {@code @McpServer}. */
    public final String serverName() {
        return serverName;
    }

    /** Takes all of the server's objects from a container, in place of any that were given before. */
    public B objectsFrom(ObjectSource source) {
        // The builder of a server that has objects overrides this.
        return self();
    }

    /** Adds another module's settings or features, such as {@code Cli.options(...)}. */
    public final B with(Extension extension) {
        extensions.add(requireNonNull(extension, "extension"));
        return self();
    }

    /** Sets the settings that hold on every transport. */
    public final B settings(ServerSettings settings) {
        this.settings = requireNonNull(settings, "settings");
        return self();
    }

    /**
     * Declares variables of the server's own, for {@code --help}, {@code install} and {@code bundle}. The static fields
     * of the {@code @McpServer} class that are not private are declared already.
     */
    public final B declare(Setting<?>... settings) {
        List<Setting<?>> declared = List.of(settings);
        return with(new DeclaredSettings(() -> declared));
    }

    /** Adds an interceptor. The first one added is the outermost. */
    public final B intercept(Interceptor interceptor) {
        return add(Interceptor.class, requireNonNull(interceptor, "interceptor"));
    }

    /**
     * Gives every call a deadline that is known only at run time, such as one from a setting. The supplier is asked
     * before each call, and must give a positive time. Where {@code timeoutSeconds} applies too, the shorter holds.
     */
    public final B callTimeout(Supplier<Duration> limit) {
        return add(CallTimeout.class, new CallTimeout(requireNonNull(limit, "limit"), false));
    }

    /**
     * Takes the place of {@link #callTimeout} where a tool can become a task and the client has opted in, so that a
     * task may take longer than a request.
     */
    public final B taskTimeout(Supplier<Duration> limit) {
        return add(CallTimeout.class, new CallTimeout(requireNonNull(limit, "limit"), true));
    }

    /** Hides the tools, prompts and resources for which the predicate is false. With several, all must be true. */
    public final B visibleIf(Visibility visibility) {
        return add(Visibility.class, requireNonNull(visibility, "visibility"));
    }

    /** Changes a tool's hints, title, description or {@code _meta} when the server is built. */
    public final B configureTool(String name, UnaryOperator<ToolDefinition> change) {
        return add(ToolChange.class, new ToolChange(requireNonNull(name, "name"), requireNonNull(change, "change")));
    }

    /**
     * Has an exception of this class, or of a subclass, fail a call as a {@link dev.tenon.ToolException} with this
     * message would. The mapping of the nearest class applies.
     */
    public final <E extends Throwable> B mapException(Class<E> type, Function<? super E, String> message) {
        requireNonNull(message, "message");
        return add(
                ExceptionMapping.class,
                new ExceptionMapping(requireNonNull(type, "type"), failure -> message.apply(type.cast(failure))));
    }

    /**
     * Has the application's own Jackson 3 mapper write the server's objects, with its modules and mix-ins. The mapper
     * itself is not changed. Since it may write a class in any way, output schemas then promise only an object.
     */
    public final B mapper(ObjectMapper mapper) {
        libraries = new Libraries(requireNonNull(mapper, "mapper"), libraries.jackson2(), libraries.validator());
        return self();
    }

    /** For frameworks, and for the generated {@code mapper}, which names Jackson 2's type only where the class path has it. */
    public final void setJackson2Mapper(Object mapper) {
        libraries = new Libraries(libraries.jackson3(), requireNonNull(mapper, "mapper"), libraries.validator());
    }

    /** For frameworks, and for the generated {@code validator}, which exists only where the class path has a validator. */
    public final void setValidator(Object validator) {
        libraries = new Libraries(libraries.jackson3(), libraries.jackson2(), requireNonNull(validator, "validator"));
    }

    /** Returns the server, which builds none of its objects until they are first used. */
    public abstract Server build();

    /**
     * Assembles a server.
     *
     * @param index the catalog, as JSON
     * @param schemas the tools' schemas, one to a line. They are most of the catalog, and are sent without being parsed.
     * @param handlers one for each class of the server, in the order that the catalog counts them
     */
    protected final Server assemble(String index, String schemas, List<Handlers> handlers) {
        ExtensionRegistry registry = new ExtensionRegistry();
        for (Extension extension : extensions) {
            extension.register(registry);
        }
        Catalog catalog =
                new CatalogReader(schemas, handlers, registry.all(ToolChange.class), libraries.hasMapper()).read(index);
        return new DefaultServer(catalog, registry, libraries, settings);
    }

    private <T> B add(Class<T> type, T value) {
        return with(registry -> registry.add(type, value));
    }

    @SuppressWarnings("unchecked") // B is the one subclass.
    private B self() {
        return (B) this;
    }
}
