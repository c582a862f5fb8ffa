package dev.tenon.samples.databricks.settings;

import java.net.URISyntaxException;
import java.nio.file.Path;

/** Finds what the build put beside the running jar. */
public final class Bundle {
    private Bundle() {}

    /** The folder to deploy. */
    public static Path folder() {
        return besideTheJar("app");
    }

    public static Path proxy() {
        return besideTheJar("databricks-proxy.jar");
    }

    private static Path besideTheJar(String name) {
        try {
            return Path.of(Bundle.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .resolveSibling(name);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
