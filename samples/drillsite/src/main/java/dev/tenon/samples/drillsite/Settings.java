package dev.tenon.samples.drillsite;

import dev.tenon.Setting;
import dev.tenon.samples.drillsite.server.ApiTime;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;

/** The environment variables. */
final class Settings {
    /** It is read without a slash at the end. */
    static final Setting<URI> URL = Setting.text("DRILLSITE_API_URL", "Where the API is.")
            .as("an http or https address with no user, query or fragment", Settings::address)
            .withDefault("http://127.0.0.1:8000");

    /** HttpClient would refuse any other key with an exception that quotes it. */
    static final Setting<String> KEY = Setting.text("DRILLSITE_API_KEY", "The API's key.")
            .as("printable ASCII on one line", key -> Optional.of(key).filter(text -> text.matches("[ -~]+")))
            .withDefault("dev-key")
            .secret();

    static final Setting<Duration> TIMEOUT = Setting.seconds("DRILLSITE_API_TIMEOUT", "Seconds for a whole call.", 999)
            .withDefault(String.valueOf(ApiTime.DEFAULT.toSeconds()));

    private Settings() {}

    private static Optional<URI> address(String text) {
        URI url = URI.create(text.replaceFirst("/+$", ""));
        boolean http = "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
        boolean bare = url.getUserInfo() == null && url.getQuery() == null && url.getFragment() == null;
        return http && bare && url.getHost() != null && url.getPort() <= 65535 ? Optional.of(url) : Optional.empty();
    }
}
