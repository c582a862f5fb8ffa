package dev.tenon;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingTest {
    private static final Setting<String> TEXT = Setting.text("X", "The API's key.");
    private static final Setting<Integer> NUMBER = Setting.wholeNumber("X", "How many.", 0, 9);

    private static <T> T read(Setting<T> setting, String value) {
        return setting.read(Map.of("X", value));
    }

    private static String failure(Setting<?> setting, String value) {
        ToolException failure = assertThrows(ToolException.class, () -> read(setting, value));
        assertThat(failure).hasCauseThat().isNull();
        return failure.getMessage();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "\r\n"})
    void aBlankValueIsNone(String blank) {
        assertThat(failure(TEXT, blank)).isEqualTo("Set X. The API's key.");
        assertThat(read(TEXT.optional(), blank)).isEmpty();
        assertThat(read(NUMBER.withDefault("3"), blank)).isEqualTo(3);
        assertThat(TEXT.isSetIn(Map.of("X", blank))).isFalse();
    }

    @Test
    void readsEachKindWhateverItsCaseAndSpace() {
        assertThat(read(TEXT, " a b\r")).isEqualTo("a b");
        assertThat(read(NUMBER.optional(), "9\r")).hasValue(9);
        assertThat(read(Setting.seconds("X", "", 60), "60")).isEqualTo(Duration.ofMinutes(1));
        assertThat(read(Setting.flag("X", ""), "TRUE")).isTrue();
        assertThat(read(Setting.flag("X", "").withDefault("1"), "0")).isFalse();
        assertThat(Setting.flag("X", "").read(Map.of())).isFalse();
        assertThat(read(Setting.choice("X", "", List.of(LogLevel.INFO)), "Info"))
                .isEqualTo(LogLevel.INFO);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hush hush", "-1", "10", "1.5", "99999999999"})
    void anErrorNamesTheVariableAndNotItsValue(String value) {
        assertThat(failure(NUMBER.withDefault("1"), value)).isEqualTo("X must be a whole number from 0 to 9.");
        assertThat(failure(Setting.seconds("X", "", 9).optional(), value))
                .isEqualTo("X must be a whole number of seconds from 1 to 9.");
        assertThat(failure(Setting.flag("X", ""), value)).isEqualTo("X must be true or false.");
        assertThat(failure(Setting.choice("X", "", List.of(LogLevel.INFO, LogLevel.ERROR)), value))
                .isEqualTo("X must be info or error.");
    }

    @Test
    void aTypeOfYourOwnKeepsTheDefaultAndHidesItsExceptions() {
        Setting<URI> url = TEXT.withDefault("a:b").as("an address", text -> Optional.of(URI.create(text)));

        assertThat(url.read(Map.of())).isEqualTo(URI.create("a:b"));
        assertThat(failure(url, "hush hush")).isEqualTo("X must be an address.");
    }

    @Test
    void aMalformedValueCanStandAsideOnlyForADefault() {
        assertThat(NUMBER.withDefault("3").readOrDefault(Map.of("X", "many"))).isEqualTo(3);
        assertThat(NUMBER.withDefault("3").readOrDefault(Map.of("X", "4"))).isEqualTo(4);
        assertThrows(ToolException.class, () -> NUMBER.readOrDefault(Map.of("X", "many")));
    }

    @Test
    void describesItself() {
        Setting<Integer> pin = NUMBER.secret().withDefault("3");

        assertThat(List.of(TEXT.isRequired(), TEXT.optional().isRequired(), pin.isRequired()))
                .containsExactly(true, false, false)
                .inOrder();
        assertThat(pin.optional().isSecret()).isTrue();
        assertThat(TEXT.isSecret()).isFalse();
        assertThat(pin.defaultText()).hasValue("3");
    }

    @Test
    void aMistakeInADeclarationFailsAtOnce() {
        assertThat(assertThrows(IllegalArgumentException.class, () -> NUMBER.withDefault("10")))
                .hasMessageThat()
                .isEqualTo("The default of X must be a whole number from 0 to 9.");
        assertThrows(IllegalArgumentException.class, () -> Setting.text("A=B", ""));
        assertThrows(IllegalStateException.class, () -> TEXT.optional().as("text", text -> text));
    }
}
