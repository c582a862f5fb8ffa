package dev.tenon.samples.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The command that {@code install} writes. */
record Installed(List<String> command) {
    private static final int MOST_SESSIONS = 6;

    /** What a client does with a server. */
    interface Session {
        void run(Child server) throws IOException;
    }

    /** Installs in a home folder of its own. */
    static Installed of(String java, Path jar, Path home, String... options) throws IOException, InterruptedException {
        ProcessBuilder install = new ProcessBuilder(java, "-jar", jar.toString(), "install", "cursor", "--name=bench");
        install.command().addAll(List.of(options));
        install.environment().put("HOME", home.toString());
        install.environment().keySet().removeIf(name -> name.startsWith("XDG_"));
        Child.run(install);
        JsonNode entry =
                JsonMapper.shared().readTree(home.resolve(".cursor/mcp.json")).at("/mcpServers/bench");
        return new Installed(Stream.concat(
                        Stream.of(entry.path("command")), entry.path("args").valueStream())
                .map(JsonNode::asString)
                .toList());
    }

    Path cache() {
        return Path.of(command.get(2));
    }

    /** Repeats a session, which ends as a host ends it, until the launch learns no more from it. */
    Installed learn(Map<String, String> variables, Session session) throws IOException, InterruptedException {
        for (int i = 0; i < MOST_SESSIONS; i++) {
            String before = Files.readString(cache().resolve("stamp.txt"));
            try (Child server = new Child(Child.isolated(command, variables))) {
                session.run(server);
                server.process.getOutputStream().close();
                server.process.waitFor();
            }
            awaitTraining();
            if (Files.readString(cache().resolve("stamp.txt")).equals(before)) {
                return this;
            }
        }
        throw new IOException("The launch trains again after every session: " + command);
    }

    /** Returns the processes that wait for a session to end, or train after one. */
    List<ProcessHandle> trainers() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(" --wait " + cache()))
                .toList();
    }

    /** They are not this process's children, so they can only be watched. One that is changing its program is not seen. */
    void awaitTraining() throws InterruptedException {
        for (int unseen = 0; unseen < 3; unseen = trainers().isEmpty() ? unseen + 1 : 0) {
            Thread.sleep(20);
        }
    }
}
