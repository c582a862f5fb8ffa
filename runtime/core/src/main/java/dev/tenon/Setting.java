package dev.tenon;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An environment variable of your own server: what it means, and how to read it. It is required unless it is {@link
 * #optional} or has a {@link #withDefault default}. A blank value counts as none, and space around a value is dropped.
 *
 * <p>{@code --help}, {@code install} and {@code bundle} know it if it is given to the builder's {@code declare}, or is a
 * static field of the {@link McpServer} class that is not private.
 *
 * <p>An error is a {@link ToolException} that names the variable. It never repeats the value, since a secret may have
 * been put in the wrong variable.
 *
 * @param <T> what reading it gives
 */
public final class Setting<T> {
    private final String name;
    private final String description;
    private final boolean secret;
    private final Function<String, T> reader;
    private final @Nullable String defaultText;

    /** What reading gives when there is no value. It is null for a required setting. */
    private final @Nullable T whenUnset;

    private Setting(
            String name,
            String description,
            boolean secret,
            Function<String, T> reader,
            @Nullable String defaultText,
            @Nullable T whenUnset) {
        this.name = name;
        this.description = description;
        this.secret = secret;
        this.reader = reader;
        this.defaultText = defaultText;
        this.whenUnset = whenUnset;
    }

    /** Declares a setting that takes any text. The description is a sentence for whoever sets it. */
    public static Setting<String> text(String name, String description) {
        if (!name.matches("[A-Za-z_]\\w*")) {
            throw new IllegalArgumentException(
                    "A setting's name has letters, digits and underscores, and no digit first, got \"" + name + "\"");
        }
        return new Setting<>(name, requireNonNull(description, "description"), false, text -> text, null, null);
    }

    /** Declares a setting that takes {@code true} or {@code 1}, and {@code false} or {@code 0}. The default is false. */
    public static Setting<Boolean> flag(String name, String description) {
        return text(name, description)
                .as("true or false", text -> switch (text.toLowerCase(Locale.ROOT)) {
                    case "true", "1" -> Optional.of(true);
                    case "false", "0" -> Optional.of(false);
                    default -> Optional.empty();
                })
                .withDefault("false");
    }

    /** Declares a setting that takes a whole number within these bounds, which are included. */
    public static Setting<Integer> wholeNumber(String name, String description, int min, int max) {
        return text(name, description).as("a whole number from " + min + " to " + max, text -> within(text, min, max));
    }

    /** Declares a setting that takes a whole number of seconds, from 1 to {@code max}. */
    public static Setting<Duration> seconds(String name, String description, int max) {
        return text(name, description)
                .as(
                        "a whole number of seconds from 1 to " + max,
                        text -> within(text, 1, max).map(Duration::ofSeconds));
    }

    /** Declares a setting that takes the name of one of these constants, in any letter case. */
    public static <E extends Enum<E>> Setting<E> choice(String name, String description, List<E> choices) {
        List<E> all = List.copyOf(choices);
        List<String> names =
                all.stream().map(each -> each.name().toLowerCase(Locale.ROOT)).toList();
        return text(name, description)
                .as(
                        String.join(" or ", names),
                        text -> all.stream()
                                .filter(each -> each.name().equalsIgnoreCase(text))
                                .findFirst());
    }

    /**
     * Returns this setting with a check or a type of your own. A default that it has is converted too.
     *
     * @param expected ends the error "NAME must be ..."
     * @param convert refuses a value by returning nothing, or by throwing {@link IllegalArgumentException}
     * @throws IllegalStateException if this setting is {@link #optional} already
     */
    public <R> Setting<R> as(String expected, Function<T, Optional<R>> convert) {
        if (whenUnset != null && defaultText == null) {
            throw new IllegalStateException(name + ": call optional() after as(...)");
        }
        Function<String, R> converting = text -> {
            Optional<R> value;
            try {
                value = convert.apply(reader.apply(text));
            } catch (IllegalArgumentException mayQuoteTheValue) {
                value = Optional.empty();
            }
            return value.orElseThrow(() -> new ToolException(name + " must be " + expected + "."));
        };
        Setting<R> converted = new Setting<>(name, description, secret, converting, null, null);
        return defaultText == null ? converted : converted.withDefault(defaultText);
    }

    /** Returns this setting with a default, written as a user would write it. It throws at once if that is malformed. */
    public Setting<T> withDefault(String text) {
        try {
            return new Setting<>(name, description, secret, reader, text, reader.apply(text));
        } catch (ToolException malformed) {
            throw new IllegalArgumentException("The default of " + malformed.getMessage());
        }
    }

    /** Returns this setting as one that may have no value. */
    public Setting<Optional<T>> optional() {
        return new Setting<>(
                name, description, secret, reader.andThen(Optional::of), defaultText, Optional.ofNullable(whenUnset));
    }

    /** Returns this setting as one whose value must not be shown. */
    public Setting<T> secret() {
        return new Setting<>(name, description, true, reader, defaultText, whenUnset);
    }

    /** Reads the value from variables such as {@code System.getenv()}. It throws if that is malformed, or required and unset. */
    public T read(Map<String, String> variables) {
        String text = textIn(variables);
        if (!text.isEmpty()) {
            return reader.apply(text);
        }
        if (whenUnset == null) {
            throw new ToolException("Set " + name + ". " + description);
        }
        return whenUnset;
    }

    /**
     * Reads a malformed value as if it were unset. This is for where an error would reach nobody, such as a builder's
     * {@code callTimeout}. Call {@link #read} in the tool too, so that the mistake is reported.
     */
    public T readOrDefault(Map<String, String> variables) {
        try {
            return read(variables);
        } catch (ToolException malformed) {
            if (whenUnset == null) {
                throw malformed;
            }
            return whenUnset;
        }
    }

    /** Whether the variables give this setting a value, well formed or not. */
    public boolean isSetIn(Map<String, String> variables) {
        return !textIn(variables).isEmpty();
    }

    /** The variable's name. */
    public String name() {
        return name;
    }

    /** What it means. */
    public String description() {
        return description;
    }

    /** Whether reading it fails while it is unset. */
    public boolean isRequired() {
        return whenUnset == null;
    }

    /** Whether its value must not be shown. */
    public boolean isSecret() {
        return secret;
    }

    /** Its default, as a user would write it. */
    public Optional<String> defaultText() {
        return Optional.ofNullable(defaultText);
    }

    /** Returns the name, so that a setting can stand in a message. */
    @Override
    public String toString() {
        return name;
    }

    private String textIn(Map<String, String> variables) {
        String text = variables.get(name);
        return text == null ? "" : text.strip();
    }

    private static Optional<Integer> within(String text, int min, int max) {
        return Optional.of(Integer.parseInt(text)).filter(value -> value >= min && value <= max);
    }
}
