## A server's name has only letters, digits, - and _, and hosts prefix every tool's name with it.
#set($server = $artifactId.toLowerCase().replaceAll('[^a-z0-9]+', '-').replaceAll('^-?(.{0,16}).*', '$1').replaceAll('-$', '').replaceAll('^$', 'server'))
package ${package};

import dev.tenon.McpParam;
import dev.tenon.McpResource;
import dev.tenon.McpServer;
import dev.tenon.McpTool;
import jakarta.validation.constraints.Size;

/** Greets people by name. */
@McpServer(name = "${server}", version = "${version}", prompts = "prompts", skills = "skills")
public final class App {
    /**
     * Greets someone.
     *
     * @param name who to greet
     */
    @McpTool(readOnly = true)
    public String greet(@McpParam(defaultValue = "world") @Size(min = 1, max = 100) String name) {
        return "Hello, " + name + "!";
    }

    /** What this server is for. */
    @McpResource("app://about")
    public String about() {
        return "${artifactId} greets people by name.";
    }
}
