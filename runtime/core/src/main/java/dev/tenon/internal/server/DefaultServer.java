package dev.tenon.internal.server;

import dev.tenon.Caller;
import dev.tenon.Changes;
import dev.tenon.Definition;
import dev.tenon.Interceptor;
import dev.tenon.PageLinks;
import dev.tenon.Server;
import dev.tenon.ServerSettings;
import dev.tenon.Visibility;
import dev.tenon.internal.call.CallRunner;
import dev.tenon.internal.call.CallServices;
import dev.tenon.internal.call.CallTimeout;
import dev.tenon.internal.call.ExceptionMapping;
import dev.tenon.internal.connection.Connections;
import dev.tenon.internal.dispatch.Dispatcher;
import dev.tenon.internal.execution.CallExecutor;
import dev.tenon.internal.execution.CallThreads;
import dev.tenon.internal.feature.CompletionsFeature;
import dev.tenon.internal.feature.PromptsFeature;
import dev.tenon.internal.feature.ResourcesFeature;
import dev.tenon.internal.feature.SkillsFeature;
import dev.tenon.internal.feature.SubscriptionScopes;
import dev.tenon.internal.feature.SubscriptionsFeature;
import dev.tenon.internal.feature.ToolsFeature;
import dev.tenon.internal.jackson.Libraries;
import dev.tenon.internal.jackson.Mappers;
import dev.tenon.internal.notification.NotificationBroadcaster;
import dev.tenon.internal.source.Catalog;
import dev.tenon.internal.source.NamedSource;
import dev.tenon.internal.source.ResourceSource;
import dev.tenon.internal.source.Served;
import dev.tenon.internal.source.ServedPrompt;
import dev.tenon.internal.source.ServedResource;
import dev.tenon.internal.source.ServedTool;
import dev.tenon.internal.source.Source;
import dev.tenon.internal.source.VisibleSource;
import dev.tenon.spi.codec.CodecContext;
import dev.tenon.spi.codec.Converter;
import dev.tenon.spi.handler.Handlers;
import dev.tenon.spi.launch.Launcher;
import dev.tenon.spi.launch.Modules;
import dev.tenon.spi.limits.CallCounts;
import dev.tenon.spi.protocol.ProtocolFeature;
import dev.tenon.spi.protocol.ProtocolMethod;
import dev.tenon.spi.protocol.RequestObserver;
import dev.tenon.spi.protocol.ServerCapabilities;
import dev.tenon.spi.protocol.ServerInfo;
import dev.tenon.spi.protocol.TaskFeature;
import dev.tenon.spi.server.ServerRuntime;
import dev.tenon.spi.settings.Environment;
import dev.tenon.spi.settings.SettingsChange;
import dev.tenon.spi.transport.Connection;
import dev.tenon.spi.transport.Session;
import dev.tenon.spi.transport.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Server}. */
public final class DefaultServer implements Server, ServerRuntime {
    private final Catalog catalog;
    private final ExtensionRegistry registry;
    private final Libraries libraries;
    private final ServerSettings settingsInCode;
    private final NotificationBroadcaster broadcaster;
    private final CallExecutor executor;
    private final Dispatcher dispatcher;
    private final Connections connections;
    private final ServerLifecycle lifecycle;
    private volatile @Nullable Mappers codecs;

    public DefaultServer(Catalog catalog, ExtensionRegistry registry, Libraries libraries, ServerSettings settings) {
        this.catalog = catalog;
        this.registry = registry;
        this.libraries = libraries;
        this.settingsInCode = settings;

        List<Visibility> rules = registry.all(Visibility.class);
        Source<ServedTool> tools = VisibleSource.of(new NamedSource<>(catalog.tools()), rules);
        Source<ServedPrompt> prompts = VisibleSource.of(new NamedSource<>(catalog.prompts()), rules);
        Source<ServedResource> resources = VisibleSource.of(new ResourceSource(catalog.resources()), rules);
        CallThreads threads = new CallThreads();
        this.executor = new CallExecutor(this::settings, threads);
        this.broadcaster =
                new NotificationBroadcaster((uri, caller) -> mayKnowOf(uri, caller, resources), threads::execute);
        SubscriptionScopes subscriptionScopes = new SubscriptionScopes(catalog.resources(), resources, executor);
        TaskFeature tasks = catalog.hasTasks() ? Modules.tasks().featureFor(this) : null;
        CallRunner runner = new CallRunner(
                registry.all(Interceptor.class),
                registry.all(ExceptionMapping.class),
                registry.all(CallTimeout.class),
                new CallServices(
                        catalog.forms(), this::codecs, this::pageLinks, broadcaster, executor, catalog.info(), tasks));

        PromptsFeature promptsFeature = new PromptsFeature(catalog, prompts, runner);
        List<ProtocolFeature> features = new ArrayList<>(List.of(
                new ToolsFeature(catalog, tools, promptsFeature, runner),
                promptsFeature,
                new ResourcesFeature(catalog, resources, runner),
                new CompletionsFeature(catalog, prompts, resources, runner)));
        ServerInfo info = catalog.info();
        if (catalog.skills() != null) {
            SkillsFeature skills = new SkillsFeature(catalog.skills(), resources, catalog.listCache());
            features.add(skills);
            info = skills.pointingToSkills(info);
        }
        if (tasks != null) {
            features.add(tasks);
        }
        features.addAll(registry.all(ProtocolFeature.class));
        features.add(
                0,
                new SubscriptionsFeature(
                        broadcaster,
                        subscriptionScopes,
                        Dispatcher.capabilitiesOf(features).lists(),
                        tasks,
                        executor));
        this.dispatcher = new Dispatcher(info, catalog.listCache(), features, executor);
        this.connections = new Connections(
                dispatcher, broadcaster, subscriptionScopes, registry.all(RequestObserver.class), this::settings);

        // The last class is closed first, and the features before any of them.
        List<AutoCloseable> owned = new ArrayList<>(catalog.handlers());
        owned.addAll(features);
        Collections.reverse(owned);
        for (RequestObserver observer : registry.all(RequestObserver.class)) {
            owned.add(observer.observeServer(new RequestObserver.ObservedServer(
                    catalog.info().name(),
                    keys(catalog.tools()),
                    keys(catalog.prompts()),
                    keys(catalog.resources()),
                    executor::counts)));
        }
        owned.add(threads);
        this.lifecycle = new ServerLifecycle(connections, owned);
    }

    private static Set<String> keys(List<? extends Served> served) {
        return served.stream().map(Served::key).collect(Collectors.toUnmodifiableSet());
    }

    /** A URI that nothing serves can be subscribed to, unless something is hidden: the two must then look alike. */
    private static boolean mayKnowOf(String uri, Caller caller, Source<ServedResource> resources) {
        return resources
                .find(uri, caller)
                .map(resource -> caller.hasScopes(resource.definition().scopes()))
                .orElse(!resources.varies());
    }

    @Override
    public void run(String... args) {
        new Launcher(this).run(args);
    }

    @Override
    public void start() {
        new Launcher(this).start();
    }

    @Override
    public <T> T unwrap(Class<T> type) {
        if (!type.isInstance(this)) {
            throw new IllegalArgumentException("A server has no view of the type " + type.getName());
        }
        return type.cast(this);
    }

    @Override
    public List<Definition> definitions() {
        return Stream.of(catalog.tools(), catalog.prompts(), catalog.resources())
                .<Served>flatMap(List::stream)
                .map(Served::definition)
                .toList();
    }

    @Override
    public Changes changes() {
        return broadcaster;
    }

    @Override
    public PageLinks pageLinks() {
        ServerSettings current = settings();
        return new PageLinks(current.stateKey() != null ? current.stateKey() : ProcessKey.VALUE, current.clock());
    }

    @Override
    public void close() {
        // A transport has read the settings already. Without one nothing waits, and a malformed variable must not
        // prevent closing.
        close(lifecycle.hasTransport() ? settings().shutdownGrace() : Duration.ZERO);
    }

    @Override
    public void close(Duration grace) {
        lifecycle.close(grace);
    }

    @Override
    public ServerInfo info() {
        return catalog.info();
    }

    @Override
    public ServerCapabilities capabilities() {
        return dispatcher.capabilities();
    }

    @Override
    public ServerSettings settings() {
        ServerSettings settings = settingsInCode;
        for (SettingsChange change : registry.all(SettingsChange.class)) {
            settings = change.apply(settings);
        }
        return environment().applyTo(settings);
    }

    @Override
    public Environment environment() {
        return Environment.of(settingsInCode);
    }

    @Override
    public <T> List<T> registered(Class<T> type) {
        return registry.all(type);
    }

    @Override
    public List<String> projectFolders() {
        return catalog.folders();
    }

    @Override
    public List<ProtocolMethod> methods() {
        return dispatcher.methods();
    }

    /** Built at first need, since the converters' codecs may initialise the user's classes. */
    @Override
    public CodecContext codecs() {
        Mappers built = codecs;
        return built != null ? built : buildCodecs();
    }

    @Override
    public CodecContext codecsOf(String nameOrUri) {
        boolean foreign = catalog.tools().stream()
                        .anyMatch(tool -> tool.isForeign() && tool.key().equals(nameOrUri))
                || catalog.resources().stream()
                        .anyMatch(resource -> resource.isForeign()
                                && resource.match(nameOrUri).isPresent());
        return foreign ? codecs().keepingJavaNames() : codecs();
    }

    private synchronized Mappers buildCodecs() {
        if (codecs == null) {
            List<Converter> converters = new ArrayList<>();
            for (Handlers each : catalog.handlers()) {
                converters.addAll(each.converters());
            }
            codecs = new Mappers(catalog.naming(), catalog.constructors(), converters, libraries);
        }
        return codecs;
    }

    @Override
    public boolean usesJackson() {
        return catalog.usesJackson();
    }

    @Override
    public Connection connect(@Nullable Session session) {
        return connections.open(session);
    }

    @Override
    public void warmUp(boolean stateless) {
        // With one core it would only take time from the first calls.
        if (Runtime.getRuntime().availableProcessors() > 1 && !catalog.tools().isEmpty()) {
            executor.threads().execute(new WarmUp(executor, stateless, catalog.usesJackson()));
        }
    }

    @Override
    public Transport attach(Supplier<Transport> start) {
        return lifecycle.attach(start);
    }

    @Override
    public void drain(Duration grace) throws InterruptedException {
        connections.drain(grace);
    }

    @Override
    public void stopReadsAfter(Duration delay) {
        executor.threads().executeLater(delay, connections::stopReads);
    }

    @Override
    public CallCounts callCounts() {
        return executor.counts();
    }

    @Override
    public Set<String> declaredScopes() {
        return catalog.scopes();
    }

    @Override
    public Server withFeature(ProtocolFeature feature) {
        return new DefaultServer(catalog, registry.with(ProtocolFeature.class, feature), libraries, settingsInCode);
    }

    @Override
    public void forwardChangesTo(Changes other) {
        broadcaster.forwardTo(other);
    }
}
