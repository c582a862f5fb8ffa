package dev.tenon.internal.source;

import dev.tenon.Naming;
import dev.tenon.spi.handler.Handlers;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.CachePolicy;
import dev.tenon.spi.protocol.ServerInfo;
import dev.tenon.spi.protocol.TaskUse;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the processor found in a server, in the order that it is listed.
 *
 * @param resources the resources, the templates and the embedded files
 * @param promptTool the name of the tool that offers the prompts, if there is one
 * @param skills as {@code skills/list} gives them, or null if the server has no folder of skills
 * @param folders the project's folders that were read, as the annotations give them
 * @param forms by the name of the record's class
 * @param ignoredArguments the keys that are dropped from a call unless the tool declares them
 * @param constructors the parameters' names, by class, of the constructors that Jackson could not find by itself
 * @param usesJackson whether a declared type is left to Jackson
 * @param listCache how long a client may keep the lists. They are never shared, since they may differ by caller.
 */
public record Catalog(
        ServerInfo info,
        List<ServedTool> tools,
        List<ServedPrompt> prompts,
        List<ServedResource> resources,
        @Nullable String promptTool,
        @Nullable List<JsonObject> skills,
        List<String> folders,
        Map<String, ServedForm> forms,
        List<Handlers> handlers,
        List<String> ignoredArguments,
        Naming naming,
        Map<String, List<String>> constructors,
        boolean usesJackson,
        CachePolicy listCache) {
    /** Whether a call of any tool can become a task. */
    public boolean hasTasks() {
        for (ServedTool tool : tools) {
            if (tool.task() != TaskUse.NEVER) {
                return true;
            }
        }
        return false;
    }

    /** Every scope that a tool, prompt, resource or completion needs. */
    public Set<String> scopes() {
        Set<String> scopes = new TreeSet<>();
        Stream.of(tools, prompts, resources).<Served>flatMap(List::stream).forEach(served -> {
            scopes.addAll(served.definition().scopes());
            served.completions().values().forEach(source -> scopes.addAll(source.scopes()));
        });
        return scopes;
    }
}
