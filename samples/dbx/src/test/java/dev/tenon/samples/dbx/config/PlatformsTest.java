package dev.tenon.samples.dbx.config;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.ToolException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlatformsTest {
    @TempDir
    Path home;

    @Test
    void eachSystemHasItsFolder() {
        assertThat(find("Mac OS X", "LANG", "C")).isEqualTo(home.resolve("Library/Application Support/com.dbx.app"));
        assertThat(find("Windows 11", "APPDATA", home + "/a")).isEqualTo(home.resolve("a/com.dbx.app"));
        assertThat(find("Linux", "XDG_DATA_HOME", home + "/x")).isEqualTo(home.resolve("x/com.dbx.app"));
        assertThat(find("Linux", "DBX_DATA_DIR", home.toString())).isEqualTo(home);
        assertThrows(ToolException.class, () -> find("Linux", "DBX_DATA_DIR", home + "/typo"));
    }

    @Test
    void onLinuxTheAppsOwnFolderWinsOnceItHasConnections() throws IOException {
        Path own = Files.createDirectories(home.resolve(".local/share/com.dbx.app"));
        Path documented = Files.createDirectories(home.resolve(".config/com.dbx.app"));
        Files.createFile(documented.resolve("connections.json"));
        assertThat(find("Linux", "XDG_DATA_HOME", "")).isEqualTo(documented);
        Files.createFile(own.resolve("dbx.db"));
        assertThat(find("Linux", "XDG_DATA_HOME", "")).isEqualTo(own);
    }

    @Test
    void theKeychainsTwoFormatsAreRead() {
        assertThat(Keyring.fromKeychain("password: \"c0ffee\"\n")).hasValue("c0ffee");
        assertThat(Keyring.fromKeychain("password: 0x61C3BC  \"a\\303\\274\"\n"))
                .hasValue("aü");
        assertThat(Keyring.fromKeychain("password: \n")).isEmpty();
    }

    private Path find(String os, String variable, String value) {
        return DataFolder.find(new Settings(Map.of("HOME", home.toString(), variable, value)), os)
                .path();
    }
}
