package dev.tenon.cli.internal.bundle;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.Icon;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.protocol.ServerInfo;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BundleManifestTest {
    private static BundleManifest withIcons(String... sources) {
        List<Icon> icons = Stream.of(sources).map(Icon::of).toList();
        ServerInfo info = new ServerInfo("app", "1", null, null, null, icons, null);
        return new BundleManifest(info, List.of(), new Platform("linux", "x64"), List.of());
    }

    @Test
    void theIconIsTheFirstPngThatTheServerHolds() {
        String url = "https://example.com/icon.png";
        String notPng = "data:image/png;base64,R0lGODlh";
        BundleManifest manifest = withIcons(url, notPng, "data:image/png;base64,iVBORw0KGgo=");

        assertThat(manifest.icon().orElseThrow()).isEqualTo(Base64.getDecoder().decode("iVBORw0KGgo="));
        assertThat(manifest.toJson(new JsonObject(), "Ada")).containsEntry("icon", "icon.png");
        assertThat(withIcons(url, notPng).toJson(new JsonObject(), "Ada")).doesNotContainKey("icon");
    }
}
