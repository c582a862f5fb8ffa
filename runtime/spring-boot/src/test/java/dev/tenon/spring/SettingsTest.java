package dev.tenon.spring;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.Server;
import dev.tenon.spi.ServerBuilder;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.settings.UsageException;
import dev.tenon.spring.greeter.Greeter;
import dev.tenon.spring.vault.Vault;
import dev.tenon.testing.TestClient;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.sqlite.SQLiteDataSource;

/** How the starter starts, refuses to start, and stops. */
class SettingsTest {
    private static final String BOOT = "org.springframework.boot.";
    private static final String NO_DATABASE = Stream.of("autoconfigure.jdbc.", "jdbc.autoconfigure.")
            .map(folder -> BOOT + folder + "DataSourceAutoConfiguration")
            .collect(joining(",", "spring.autoconfigure.exclude=", ""));

    /** By their names in Spring Boot 3.5 and 4. */
    private static final String NO_SECURITY = Stream.of(
                    "autoconfigure.security.servlet.SecurityAutoConfiguration",
                    "autoconfigure.security.servlet.UserDetailsServiceAutoConfiguration",
                    "actuate.autoconfigure.security.servlet.ManagementWebSecurityAutoConfiguration",
                    "security.autoconfigure.SecurityAutoConfiguration",
                    "security.autoconfigure.UserDetailsServiceAutoConfiguration",
                    "security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration",
                    "security.autoconfigure.actuate.web.servlet.ManagementWebSecurityAutoConfiguration",
                    "security.oauth2.server.resource.autoconfigure.servlet.OAuth2ResourceServerAutoConfiguration",
                    "security.oauth2.server.resource.autoconfigure.web.OAuth2ResourceServerWebSecurityAutoConfiguration")
            .map(BOOT::concat)
            .collect(joining(",", NO_DATABASE + ",", ""));

    @EnableAutoConfiguration
    static class Bare {}

    @EnableMethodSecurity
    static class PermitsAll {
        @Bean
        SecurityFilterChain security(HttpSecurity http) throws Exception {
            return http.authorizeHttpRequests(requests -> requests.anyRequest().permitAll())
                    .build();
        }
    }

    private static Application start(List<Class<?>> more, String... properties) {
        return new Application(builder(more, properties).run());
    }

    private static SpringApplicationBuilder builder(List<Class<?>> more, String... properties) {
        return Application.builder(List.of(Bare.class), "tenon.server=greeter", NO_SECURITY)
                .sources(more.toArray(Class<?>[]::new))
                .properties(properties);
    }

    private static String refusal(SpringApplicationBuilder application) {
        Throwable failure = assertThrows(
                RuntimeException.class,
                () -> application.properties("logging.level.root=off").run().close());
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(UsageException.class::isInstance)
                .findFirst()
                .orElseThrow(() -> new AssertionError(failure))
                .getMessage();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tenon.max-calls=5 | The MCP endpoint has no authorization
            tenon.auth-token= | The MCP endpoint has no authorization
            tenon.auth-token=${NO_SUCH_SECRET} | tenon.auth-token has a placeholder that nothing fills
            tenon.server=grater | Set tenon.server to the name of exactly one, not grater
            tenon.path=mcp/ | tenon.path must be a path such as /mcp
            tenon.oauth.issuer=https://issuer.example | needs both MCP_OAUTH_ISSUER and MCP_OAUTH_RESOURCE""")
    void refusesToStart(String property, String message) {
        assertThat(refusal(builder(List.of(Greeter.class), property))).contains(message);
    }

    @Test
    void aComponentThatIsSwitchedOffIsNotServed() {
        assertThat(refusal(builder(List.of(), "tenon.auth-token=t")))
                .contains("Greeter, but the context has no bean of that class");
    }

    @ParameterizedTest
    @ValueSource(strings = {"spring.profiles.active=poor", "spring.main.lazy-initialization=true"})
    void noSecondObjectStandsInForThatOfABeanMethod(String property) {
        assertThat(refusal(vault().properties(property))).contains("Vault, but the context has no bean of that class");
    }

    @Test
    void theObjectOfABeanMethodIsServed() {
        try (Application application = new Application(vault().run())) {
            assertThat(application.call("count", "{}")).isEqualTo("7");
        }
    }

    private static SpringApplicationBuilder vault() {
        return builder(
                List.of(Vault.Filled.class),
                "tenon.server=vault",
                "tenon.allow-unauthenticated=true",
                "spring.profiles.active=rich");
    }

    @Test
    void withoutAServletContainerTheMessageNamesTheStarterToAdd() {
        ClassLoader withoutServlets = new ClassLoader(getClass().getClassLoader()) {
            @Override
            public @Nullable URL getResource(String name) {
                return name.startsWith("jakarta/servlet/") ? null : super.getResource(name);
            }
        };

        assertThat(refusal(builder(List.of()).resourceLoader(new DefaultResourceLoader(withoutServlets))))
                .contains("this application has none. Add spring-boot-starter-web");
    }

    @Test
    void aMapperOfAnotherFormatWritesNoResults() {
        try (Application application = new Application(withMappers("csv").run())) {
            assertThat(application.call("greet", "{}")).isEqualTo("{\"to_whom\":\"anonymous[]\"}");
        }
    }

    @Test
    void ofSeveralMappersOneMustBePrimaryOrHaveTheUsualName() {
        assertThat(refusal(withMappers("cache", "csv", "mail"))).contains("has the JSON mappers cache, mail. Mark");
        try (Application application =
                new Application(withMappers("cache", "objectMapper").run())) {
            assertThat(application.call("greet", "{}")).contains("to_whom");
        }
    }

    /** Jackson 2's mappers, by these names. Spring Boot's own converter is left out, as it would choose among them first. */
    private static SpringApplicationBuilder withMappers(String... names) {
        return builder(
                        List.of(Greeter.class),
                        "tenon.allow-unauthenticated=true",
                        "spring.mvc.converters.preferred-json-mapper=gson",
                        "management.endpoints.access.default=none")
                .initializers(context -> Stream.of(names)
                        .forEach(name -> context.getBeanFactory()
                                .registerSingleton(
                                        name,
                                        name.equals("csv") ? new ObjectMapper(new NoJson()) : new ObjectMapper())));
    }

    /** Jackson refuses to copy it, so a call that used it would fail. */
    @SuppressWarnings("serial")
    private static final class NoJson extends JsonFactory {
        @Override
        public String getFormatName() {
            return "CSV";
        }
    }

    @Test
    void withoutAGeneratedServerTheMessageNamesTheProcessor() {
        ClassLoader withoutServers = new ClassLoader(getClass().getClassLoader()) {
            @Override
            public Enumeration<URL> getResources(String name) throws IOException {
                return name.endsWith(ServerBuilder.class.getName())
                        ? Collections.emptyEnumeration()
                        : super.getResources(name);
            }
        };

        assertThat(refusal(builder(List.of()).resourceLoader(new DefaultResourceLoader(withoutServers))))
                .contains("add dev.tenon:tenon-processor to its processors");
    }

    @Test
    void disabledItNeedsNothingAndServesNothing() {
        try (Application application = start(List.of(), "tenon.enabled=false")) {
            assertThat(application.call("greet", "{}")).isEqualTo("HTTP 404");
        }
    }

    @Test
    void aVariableWinsOverItsPropertyAndListsAddUp() {
        try (Application application = start(
                List.of(Greeter.class),
                "tenon.auth-token=from-property",
                "MCP_AUTH_TOKEN=from-variable",
                "tenon.allowed-origins=https://a.example",
                "MCP_ALLOWED_ORIGINS=https://b.example",
                "tenon.scopes=wave",
                "tenon.use-application-mapper=false")) {
            for (String origin : List.of("https://a.example", "https://b.example")) {
                assertThat(application.call("greet", "{}", "Authorization", "Bearer from-variable", "Origin", origin))
                        .isEqualTo("{\"to_whom\":\"token[wave]\"}");
            }
            assertThat(application.call("greet", "{}", "Authorization", "Bearer from-property"))
                    .isEqualTo("HTTP 401");
            assertThat(application
                            .post(
                                    "tools/list",
                                    "{}",
                                    "MCP-Protocol-Version",
                                    "2025-11-25",
                                    "Authorization",
                                    "Bearer from-variable")
                            .body())
                    .contains("to_whom");
        }
    }

    @Test
    void springBootsDefaultSecurityIsEnough() {
        try (Application application = start(List.of(Greeter.class), NO_DATABASE, "spring.security.user.password=pw")) {
            assertThat(application.call("greet", "{}", "Authorization", Application.basic("user")))
                    .contains("user[");
            assertThat(application.call("greet", "{}")).isEqualTo("HTTP 401");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tenon.scopes=wave | HTTP 401
            tenon.allow-unauthenticated=true | error: Access denied. The caller is not permitted to do this.
            tenon.auth-token=t | waved""")
    void aPathThatSpringSecurityPermitsIsStillGuarded(String property, String answer) {
        try (Application application =
                start(List.of(Greeter.class, PermitsAll.class), NO_DATABASE, "tenon.scopes=wave", property)) {
            assertThat(application.call("wave", "{}", "Authorization", "Bearer t"))
                    .isEqualTo(answer);
        }
    }

    @Test
    void servesOAuthMetadataAndAnotherPath() {
        try (Application application = start(
                List.of(Greeter.class),
                "tenon.path=/api/tools",
                "tenon.oauth.issuer=http://127.0.0.1:1",
                "tenon.oauth.resource=http://localhost/api/tools",
                "tenon.oauth.scopes=a,b")) {
            HttpResponse<String> refused =
                    Application.send(application.request("/api/tools").POST(Application.message("ping", "{}")));

            assertThat(refused.headers().firstValue("WWW-Authenticate").orElseThrow())
                    .contains("scope=\"a b\"");
            assertThat(Application.send(application.request("/.well-known/oauth-protected-resource/api/tools"))
                            .body())
                    .contains("\"authorization_servers\":[\"http://127.0.0.1:1\"]");
        }
    }

    @Test
    void underAContextPathTheChallengeLeadsToTheMetadata() {
        try (Application application = start(
                List.of(Greeter.class),
                "server.servlet.context-path=/api",
                "tenon.oauth.issuer=http://127.0.0.1:1",
                "tenon.oauth.resource=http://localhost/api/mcp")) {
            String metadata = Application.send(application.request("/api/mcp").POST(Application.message("ping", "{}")))
                    .headers()
                    .firstValue("WWW-Authenticate")
                    .orElseThrow()
                    .replaceAll(".*resource_metadata=\"http://localhost([^\"]*).*", "$1");

            assertThat(Application.send(application.request(metadata)).body())
                    .contains("\"resource\":\"http://localhost/api/mcp\"");
        }
    }

    /** If the container had to wait for the stream, the test would run into its timeout. */
    @Test
    @Timeout(value = 2, unit = TimeUnit.MINUTES)
    void closingTheContextEndsAListeningClientsStream() {
        Application application = start(
                List.of(Greeter.class),
                "tenon.auth-token=t",
                "server.shutdown=graceful",
                "spring.lifecycle.timeout-per-shutdown-phase=1h");
        HttpResponse<Stream<String>> listening = Application.open(application.request(
                "/mcp", "Authorization", "Bearer t", "Mcp-Session-Id", application.session("Bearer t")));

        application.close();

        assertThat(listening.statusCode()).isEqualTo(200);
        assertThat(listening.body().filter(line -> line.startsWith("data")).toList())
                .isEmpty();
    }

    @Test
    void theManualAndThePropertiesHaveTheSameSettings() throws IOException {
        Map<String, String> described = new HashMap<>();
        for (URL file : Collections.list(
                getClass().getClassLoader().getResources("META-INF/spring-configuration-metadata.json"))) {
            try (InputStream in = file.openStream()) {
                JsonObject.from(Json.parse(new String(in.readAllBytes(), UTF_8))).objects("properties").stream()
                        .filter(property -> property.requireText("name").startsWith("tenon."))
                        .forEach(property -> described.put(property.requireText("name"), property.text("description")));
            }
        }
        String manual = Files.readString(Path.of("../../docs/settings.md"));
        Set<String> variables = Pattern.compile("MCP_[A-Z_]*[A-Z](?=[`=])")
                .matcher(manual)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(TreeSet::new));
        // The application's container decides these.
        variables.removeAll(Set.of("MCP_TRANSPORT", "MCP_HOST", "MCP_PORT"));

        assertThat(variables).contains("MCP_OAUTH_ISSUER");
        assertThat(described.keySet().stream()
                        .map(name -> "MCP_"
                                + name.substring(6).replaceAll("[.-]", "_").toUpperCase(Locale.ROOT))
                        .toList())
                .containsAtLeastElementsIn(variables);
        assertThat(Pattern.compile("(?<=`)tenon\\.[a-z.-]+(?=`)")
                        .matcher(manual)
                        .results()
                        .map(MatchResult::group)
                        .toList())
                .containsExactlyElementsIn(described.keySet());
        assertThat(described.values()).doesNotContain(null);
    }

    @Test
    void tasksGoToTheApplicationsDataSourceWhenAsked(@TempDir Path folder) throws SQLException {
        SQLiteDataSource database = new SQLiteDataSource();
        database.setUrl("jdbc:sqlite:" + folder.resolve("app.db"));
        SpringApplicationBuilder builder = Application.builder(
                        List.of(Bare.class, Greeter.class),
                        "tenon.server=greeter",
                        NO_SECURITY,
                        "tenon.allow-unauthenticated=true",
                        "tenon.task-store=jdbc",
                        "spring.jpa.database-platform=org.hibernate.dialect.H2Dialect",
                        "spring.jpa.properties.hibernate.boot.allow_jdbc_metadata_access=false",
                        "spring.jpa.hibernate.ddl-auto=none")
                .initializers(context -> context.getBeanFactory().registerSingleton("dataSource", database));
        try (Application app = new Application(builder.run());
                TestClient client = TestClient.connect(app.context().getBean(Server.class));
                Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            assertThat(client.call("greet_later").text()).isEqualTo("later");
            assertThat(statement.executeQuery("SELECT result FROM tenon_tasks").getString(1))
                    .contains("later");
        }
    }
}
