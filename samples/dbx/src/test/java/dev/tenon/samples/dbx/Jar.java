package dev.tenon.samples.dbx;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The sample's jar, with a 64 MB heap. */
final class Jar extends Child {
    Jar(Folder folder, Map<String, String> environment, String... jvmOptions) throws IOException {
        super(command(jvmOptions), folder, environment);
    }

    static List<String> command(String... jvmOptions) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-Xmx64m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        command.addAll(List.of(jvmOptions));
        command.addAll(List.of("-jar", System.getProperty("sample.jar")));
        return command;
    }
}
