package dev.tenon.samples.drillsite;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The {@code api} command, over plain HTTP. */
@Timeout(120)
class BackendIT {
    private static Path notes;
    private static RunningApi api;

    @BeforeAll
    static void start(@TempDir Path temp) throws Exception {
        notes = temp.resolve("notes.json");
        api = new RunningApi(notes);
    }

    @AfterAll
    static void stop() {
        api.close();
    }

    @Test
    void allButTheDocsNeedTheKey() throws Exception {
        JsonNode docs = JsonMapper.shared()
                .readTree(RunningApi.send(api.request("/docs")).body());

        assertThat(docs.path("paths").propertyNames())
                .containsExactly("/zones", "/zones/{zone_id}", "/zones/{zone_id}/notes");
        assertThat(RunningApi.send(api.request("/zones")).statusCode()).isEqualTo(401);
        assertThat(RunningApi.send(api.request("/zones").header("X-API-Key", "dev-key"))
                        .statusCode())
                .isEqualTo(403);
    }

    @Test
    void anAnswerDoesNotWaitForADelayedAck() throws Exception {
        List<Long> millis = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            long start = System.nanoTime();
            assertThat(api.get("/zones").statusCode()).isEqualTo(200);
            millis.add((System.nanoTime() - start) / 1_000_000);
        }

        // A new connection acknowledges at once. After that, the delay would add 40 ms to even the fastest answer.
        assertThat(Collections.min(millis.subList(20, 60))).isLessThan(30);
    }

    @Test
    void validatesForItself() throws Exception {
        for (String path : List.of("/zones/Z-1", "/zones?min_score=2", "/zones?min_score=NaN", "/zones?regoin=North")) {
            assertWithMessage(path).that(api.get(path).statusCode()).isEqualTo(422);
        }
        for (String body : List.of("", "{", "{}", "{\"note\": 5}", note(""), note("x".repeat(501)))) {
            assertWithMessage(body)
                    .that(api.post("/zones/Z-001/notes", body).statusCode())
                    .isEqualTo(422);
        }
        assertThat(api.post("/zones/Z-001/notes", note("x".repeat(17_000))).statusCode())
                .isEqualTo(413);
        assertThat(api.post("/zones", "{}").statusCode()).isEqualTo(405);
        assertThat(api.get("/zones/Z-999").statusCode()).isEqualTo(404);
    }

    @Test
    void concurrentNotesFromTwoProcessesOutliveACrash() throws Exception {
        List<String> sent = new ArrayList<>();
        ExecutorService writers = Executors.newFixedThreadPool(8);
        try (RunningApi second = new RunningApi(notes)) {
            List<Callable<Integer>> writes = new ArrayList<>();
            for (int i = 0; i < 60; i++) {
                RunningApi target = i % 2 == 0 ? api : second;
                String text = "Sample " + i;
                sent.add(text);
                writes.add(() -> target.post("/zones/Z-003/notes", note(text)).statusCode());
            }
            for (Future<Integer> status : writers.invokeAll(writes)) {
                assertThat(status.get()).isEqualTo(201);
            }
        } finally {
            writers.shutdown();
        }
        api.close();
        api = new RunningApi(notes);

        JsonNode kept =
                JsonMapper.shared().readTree(api.get("/zones/Z-003").body()).path("field_notes");
        assertThat(kept.valueStream().map(JsonNode::stringValue).toList()).containsExactlyElementsIn(sent);
    }

    @Test
    void aWriteKeepsTheFilesModeAndLeavesNothingBesideIt() throws Exception {
        api.post("/zones/Z-001/notes", note("first"));
        // What a crash in the middle of a write leaves.
        Files.writeString(notes.resolveSibling(notes.getFileName() + ".lock"), "");
        Files.writeString(notes.resolveSibling("." + notes.getFileName() + ".draft"), "{");

        for (String mode : List.of("rw-rw-r--", "rw-------", "rw-r-----")) {
            Files.setPosixFilePermissions(notes, PosixFilePermissions.fromString(mode));

            assertThat(api.post("/zones/Z-001/notes", note(mode)).statusCode()).isEqualTo(201);

            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(notes)))
                    .isEqualTo(mode);
            assertThat(notes.getParent().toFile().list())
                    .asList()
                    .containsExactly(notes.getFileName().toString());
        }
    }

    @Test
    void aFileThatCannotBeReadIsNeverOverwritten() throws Exception {
        try {
            for (String contents : List.of(
                    "",
                    "{\"version\": 1, \"notes\": [",
                    "{\"version\": 1}",
                    "{\"version\": 1, \"notes\": [null]}",
                    "{\"version\": 1, \"notes\": [], \"extra\": 1}",
                    "{\"version\": 2, \"notes\": []}")) {
                Files.writeString(notes, contents);

                assertWithMessage(contents)
                        .that(api.post("/zones/Z-001/notes", note("x")).statusCode())
                        .isEqualTo(500);
                assertThat(Files.readString(notes)).isEqualTo(contents);
            }
            Jar.Outcome start = Jar.run(Map.of(), "api", "--port", "0", "--notes", notes.toString());

            assertThat(start.exitCode()).isEqualTo(1);
            assertThat(start.output()).contains(notes.toRealPath() + " has format version 2");
        } finally {
            Files.delete(notes);
        }
    }

    @Test
    void aFileOfFormat1IsReadWhole() throws Exception {
        Files.write(notes, Files.readAllBytes(Path.of("src/test/resources/notes-1.json")));

        JsonNode kept =
                JsonMapper.shared().readTree(api.get("/zones/Z-004").body()).path("field_notes");

        assertThat(kept.valueStream().map(JsonNode::stringValue).toList())
                .containsAtLeast("Pyrite at 40 m", "Kärnan är \"våt\" 😀")
                .inOrder();
    }

    @Test
    void aFileSavedByAWindowsEditorIsRead() throws Exception {
        Files.writeString(
                notes, "\uFEFF{\"version\": 1,\r\n\"notes\": [{\"zone_id\": \"Z-002\", \"text\": \"Pyrite\"}]}\r\n");

        assertThat(api.get("/zones/Z-002").body()).contains("Pyrite");
    }

    @Test
    void aPortInUseIsNamed() throws Exception {
        String port = String.valueOf(URI.create(api.url).getPort());

        Jar.Outcome start = Jar.run(Map.of(), "api", "--port", port, "--notes", notes.toString());

        assertThat(start.exitCode()).isEqualTo(1);
        assertThat(start.output()).startsWith("Cannot listen on port " + port);
    }

    private static String note(String text) {
        return JsonMapper.shared().writeValueAsString(Map.of("note", text));
    }
}
