package dev.tenon.spi.uri;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.text.MeteredText;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of RFC 6570 that can be matched back: {@code {x}}, {@code {+path}} and a final {@code {?a,b}}. */
public final class UriTemplate {
    public static final int MAX_URI_LENGTH = 8192;

    private static final Pattern EXPRESSION = Pattern.compile("\\{([+?]?)([^{}]*)}");
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:.+", Pattern.DOTALL);
    private static final Pattern ABSOLUTE_PATH = Pattern.compile("[/\\\\]|[A-Za-z]:[/\\\\]");

    private static final String QUERY_REGEX = "(?:\\?([^#]*))?";

    /** How much of a URI a variable takes. */
    public enum Kind {
        SEGMENT,
        PATH,
        QUERY
    }

    /** One variable of a template. */
    public record Variable(String name, Kind kind) {}

    private final List<Variable> variables;
    private final Pattern pattern;
    private final int literalLength;

    private UriTemplate(List<Variable> variables, Pattern pattern, int literalLength) {
        this.variables = List.copyOf(variables);
        this.pattern = pattern;
        this.literalLength = literalLength;
    }

    /**
     * Parses a template, or a plain URI.
     *
     * @throws IllegalArgumentException with the fault and its remedy, worded to follow the template's text
     */
    public static UriTemplate parse(String written) {
        require(SCHEME.matcher(written).matches(), "has no scheme. Start it with one, as in docs://readme.");
        String template = Schemes.lowerCased(written);
        List<Variable> variables = new ArrayList<>();
        StringBuilder regex = new StringBuilder();
        int end = 0;
        Matcher expression = EXPRESSION.matcher(template);
        while (expression.find()) {
            String literal = template.substring(end, expression.start());
            Kind kind = switch (expression.group(1)) {
                case "+" -> Kind.PATH;
                case "?" -> Kind.QUERY;
                default -> Kind.SEGMENT;
            };
            end = expression.end();
            if (kind == Kind.QUERY) {
                require(
                        end == template.length() && template.indexOf('?') > expression.start(),
                        "must have its whole query in one {?a,b} at the end.");
            } else {
                require(!literal.isEmpty(), "has two variables with nothing between them. Separate them with a /.");
            }
            for (String name : expression.group(2).split(kind == Kind.QUERY ? "," : "}", -1)) {
                require(
                        NAME.matcher(name).matches(),
                        "has " + expression.group() + ", which is none of {name}, {+path} and {?a,b}.");
                require(
                        variables.stream().noneMatch(v -> v.name().equals(name)),
                        "uses " + name + " twice. Rename one.");
                variables.add(new Variable(name, kind));
            }
            regex.append(literalRegex(literal))
                    .append(
                            switch (kind) {
                                case SEGMENT -> "([^/?#]+)";
                                case PATH -> "([^?#]+)";
                                case QUERY -> QUERY_REGEX;
                            });
        }
        regex.append(literalRegex(template.substring(end)));
        return new UriTemplate(
                variables,
                Pattern.compile(regex.toString()),
                expression.replaceAll("").length());
    }

    /** Gives one spelling to all the URIs that match the same plain URI. */
    public static String normalize(String uri) {
        return PercentEncoding.normalize(Schemes.lowerCased(uri));
    }

    /** Fills in a template's variables in order. A query variable that is null is left out. */
    public static String expand(String template, List<?> values) {
        StringBuilder uri = new StringBuilder();
        Iterator<?> remaining = values.iterator();
        Matcher expression = EXPRESSION.matcher(template);
        while (expression.find()) {
            expression.appendReplacement(uri, "");
            String separator = "?";
            for (String name : expression.group(2).split(",", -1)) {
                require(remaining.hasNext(), template + " was given no value for " + name);
                Object value = remaining.next();
                if (!expression.group(1).equals("?")) {
                    String encoded =
                            PercentEncoding.encode(requireNonNull(value, name).toString());
                    uri.append(expression.group(1).equals("+") ? encoded.replace("%2F", "/") : encoded);
                } else if (value != null) {
                    uri.append(separator).append(name).append('=').append(PercentEncoding.encode(value.toString()));
                    separator = "&";
                }
            }
        }
        require(!remaining.hasNext(), template + " was given more values than it has variables");
        return expression.appendTail(uri).toString();
    }

    private static String literalRegex(String literal) {
        require(!literal.contains("{") && !literal.contains("}"), "has a brace without its partner.");
        require(
                literal.chars().noneMatch(c -> c <= ' ' || "\"<>\\^`|".indexOf(c) >= 0)
                        && PercentEncoding.decode(literal).isPresent(),
                "has a character that no URI may hold. Percent-encode it, as %20 for a space.");
        return Pattern.quote(PercentEncoding.normalize(literal));
    }

    private static void require(boolean condition, String fault) {
        if (!condition) {
            throw new IllegalArgumentException(fault);
        }
    }

    public List<Variable> variables() {
        return variables;
    }

    /** Equal for two templates of which one would hide the other. A plain URI hides none, as it always wins. */
    public String shape() {
        boolean hasPathVariable = variables.stream().anyMatch(variable -> variable.kind() != Kind.QUERY);
        return pattern.pattern().replace("\\Q\\E", "").replace(QUERY_REGEX, hasPathVariable ? "" : QUERY_REGEX);
    }

    /** Where several templates match a URI, the one with the highest value serves it. */
    public int specificity() {
        int paths = (int) variables.stream().filter(v -> v.kind() == Kind.PATH).count();
        return variables.isEmpty() ? Integer.MAX_VALUE : literalLength * 16 - paths;
    }

    /**
     * Returns the decoded variables, or nothing when the URI is not this template's.
     *
     * @throws IllegalArgumentException with a message for the client, when the URI is too long, badly encoded, or has
     *     a value that could lead out of a folder
     */
    public Optional<Map<String, String>> match(String uri) {
        require(uri.length() <= MAX_URI_LENGTH, "The URI is longer than " + MAX_URI_LENGTH + " characters");
        Matcher matcher = pattern.matcher(new MeteredText(normalize(uri)));
        try {
            if (!matcher.matches()) {
                return Optional.empty();
            }
        } catch (MeteredText.Exhausted e) {
            throw new IllegalArgumentException("The URI can be split into variables in too many ways", e);
        }
        Map<String, String> values = new LinkedHashMap<>();
        for (int group = 1; group <= matcher.groupCount(); group++) {
            Variable variable = variables.get(group - 1);
            String text = matcher.group(group);
            if (variable.kind() != Kind.QUERY) {
                values.put(variable.name(), pathValue(variable, decode(variable.name(), text)));
            } else if (text != null) {
                readQuery(text, values);
            }
        }
        return Optional.of(values);
    }

    /** Whether the URI is this template's to serve or to refuse, that is, whether {@link #match} does not return nothing. */
    public boolean fits(String uri) {
        try {
            return match(uri).isPresent();
        } catch (IllegalArgumentException refused) {
            return true;
        }
    }

    /** Values often end up in {@code Path.resolve}, so none may be absolute or climb. */
    private static String pathValue(Variable variable, String value) {
        String name = variable.name();
        List<String> segments = List.of(value.split("[/\\\\]", -1));
        require(!segments.contains(".."), name + ": must not have a .. segment");
        require(variable.kind() == Kind.PATH || segments.size() == 1, name + ": must not hold a slash");
        require(!ABSOLUTE_PATH.matcher(value).lookingAt(), name + ": must be a relative path");
        require(value.indexOf('\0') < 0, name + ": must not hold a NUL character");
        return value;
    }

    private static void readQuery(String query, Map<String, String> values) {
        for (String pair : query.split("&", -1)) {
            if (!pair.isEmpty()) {
                String[] parts = pair.split("=", 2);
                String name = decode("query", parts[0]);
                String value = parts.length == 2 ? decode(name, parts[1]) : "";
                require(values.put(name, value) == null, name + ": is given twice");
            }
        }
    }

    private static String decode(String name, String text) {
        return PercentEncoding.decode(text)
                .orElseThrow(() -> new IllegalArgumentException(name + ": is not valid percent-encoded UTF-8"));
    }
}
