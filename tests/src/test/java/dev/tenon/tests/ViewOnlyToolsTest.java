package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.testing.Revision;
import dev.tenon.testing.TestClient;
import dev.tenon.tests.fixtures.ViewedMcp;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How an author sees the tools that are for views alone. */
class ViewOnlyToolsTest {
    @Test
    void theTestKitListsThemWhenItShowsViews() {
        for (Revision revision : List.of(Revision.V2026_07_28, Revision.V2025_11_25)) {
            TestClient.Builder settings = TestClient.builder().revision(revision);
            try (TestClient plain = settings.connect(ViewedMcp.builder().build());
                    TestClient host =
                            settings.withViews().connect(ViewedMcp.builder().build())) {
                assertThat(plain.tools().keySet()).containsExactly("echo");
                assertThat(host.tools().keySet()).containsExactly("echo", "twice");
                assertThat(host.resources().keySet()).containsExactly("ui://viewed/echo.html");
            }
        }
    }

    @Test
    void theListCommandMarksThemAndCountsOnlyWhatTheModelSees() throws Exception {
        String list = Launch.of(ViewedMcp.class).run("list").out();

        assertThat(list).contains("  twice  (view-only)");
        assertThat(list).containsMatch("Tools  \\((\\d+) bytes of the model's context\\)\\R  echo  \\(\\1 bytes\\)");
    }
}
