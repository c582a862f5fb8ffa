package dev.tenon.spring.internal;

import static java.util.stream.Collectors.joining;

import dev.tenon.spi.ServerBuilder;
import dev.tenon.spi.settings.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the builder that the processor wrote. */
final class GeneratedServers {
    private GeneratedServers() {}

    /** Returns a new builder of the server of this name, or of the only one. */
    static ServerBuilder<?> find(@Nullable String name, @Nullable ClassLoader loader) {
        List<ServerBuilder<?>> all = new ArrayList<>();
        for (ServerBuilder<?> builder : ServiceLoader.load(ServerBuilder.class, loader)) {
            all.add(builder);
        }
        if (all.isEmpty()) {
            throw new UsageException("""
                    Tenon's starter found no server. Put @McpServer(name = "...") on the class that has the tools, or on \
                    any class with include = {...}. If it is there, the annotation processor did not run: where the build \
                    has annotationProcessorPaths or is Gradle's, add dev.tenon:tenon-processor to its processors. To start \
                    without a server, set tenon.enabled=false.""");
        }
        List<ServerBuilder<?>> chosen = all.stream()
                .filter(builder -> name == null || builder.serverName().equals(name))
                .toList();
        if (chosen.size() != 1) {
            throw new UsageException("The class path has the servers "
                    + all.stream().map(ServerBuilder::serverName).sorted().collect(joining(", "))
                    + ". Set tenon.server to the name of exactly one" + (name == null ? "." : ", not " + name + "."));
        }
        return chosen.get(0);
    }
}
