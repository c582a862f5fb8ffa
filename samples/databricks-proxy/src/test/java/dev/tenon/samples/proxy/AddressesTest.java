package dev.tenon.samples.proxy;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.samples.databrickscli.Addresses;
import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressesTest {
    @ParameterizedTest
    @CsvSource({
        "https://a.test, https://a.test/mcp/, false",
        "https://a.test/, https://a.test/mcp/, false",
        "https://a.test/mcp, https://a.test/mcp/, false",
        "' HTTPS://A.test/mcp/\r', https://a.test/mcp/, false",
        "a.test/base?o=1#top, https://a.test/base/mcp/?o=1, false",
        "https://mcp, https://mcp/mcp/, false",
        "localhost.a.test, https://localhost.a.test/mcp/, false",
        "127.0.0.1.a.test, https://127.0.0.1.a.test/mcp/, false",
        "localhost:8000, http://localhost:8000/mcp/, true",
        "http://127.0.0.1:8000/mcp, http://127.0.0.1:8000/mcp/, true",
        "http://[::1]:8000, http://[::1]:8000/mcp/, true"
    })
    void appUrls(String given, URI endpoint, boolean loopback) {
        assertThat(Main.endpoint(given)).isEqualTo(endpoint);
        assertThat(Addresses.isLoopback(endpoint)).isEqualTo(loopback);
    }
}
