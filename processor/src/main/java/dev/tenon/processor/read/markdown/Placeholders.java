package dev.tenon.processor.read.markdown;

import dev.tenon.processor.model.Feature;
import dev.tenon.processor.read.files.FileReport;
import dev.tenon.processor.report.Rule;
import dev.tenon.spi.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Splits a prompt's body into text and arguments, and fills in references to tools. */
final class Placeholders {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]{0,63}");
    private static final String CLAUDE_ARGUMENTS = "ARGUMENTS";

    /** Nobody types more values than this for one prompt. */
    private static final int MAX_PLAUSIBLE_ARGUMENTS = 10;

    private static final Pattern CALL_IN_BRACES = Pattern.compile("(?<![$\\\\])\\{\\{ *\\w+\\(");

    private final FileReport report;
    private final Set<String> toolNames;
    private final PromptText prompt;
    private final PromptArguments arguments;
    private final List<Token> tokens;
    private final Map<String, List<Token>> tokensByName;
    private final boolean forVsCode;
    private final boolean forClaudeCode;
    private final boolean holdsTemplate;
    private final List<Feature.PromptFile.Part> parts = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();

    Placeholders(FileReport report, Set<String> toolNames, PromptText prompt) {
        this.report = report;
        this.toolNames = toolNames;
        this.prompt = prompt;
        this.arguments = new PromptArguments(prompt.frontMatter().arguments());
        this.tokens = prompt.frontMatter().mode() == FrontMatter.Mode.VERBATIM ? List.of() : Token.findAll(prompt);
        this.tokensByName = tokens.stream().collect(Collectors.groupingBy(Token::name));
        this.forVsCode = tokens.stream().anyMatch(token -> token.kind() == Token.Kind.INPUT);
        this.forClaudeCode = tokens.stream()
                .anyMatch(token -> token.kind() == Token.Kind.DOLLAR
                        && (token.name().equals(CLAUDE_ARGUMENTS) || isDeclaredForDollar(token)));
        this.holdsTemplate = !forVsCode && !forClaudeCode && holdsTemplate(prompt, tokens);
    }

    /** Whether the braces are the blanks of a document that the model is to fill in, or another template language's. */
    private static boolean holdsTemplate(PromptText prompt, List<Token> tokens) {
        long names = tokens.stream()
                .filter(token -> token.kind() == Token.Kind.BRACES && token.place() == Token.Place.PROSE)
                .map(Token::name)
                .distinct()
                .count();
        return prompt.frontMatter().mode() == FrontMatter.Mode.INFERRED
                && names > MAX_PLAUSIBLE_ARGUMENTS
                && (prompt.frontMatter().ofTemplate()
                        || CALL_IN_BRACES.matcher(prompt.body()).find());
    }

    static boolean isName(String name) {
        return NAME.matcher(name).matches();
    }

    /** The declared arguments, then those that {@link #split} found. */
    List<Feature.PromptFile.Input> inputs() {
        return arguments.all();
    }

    List<Feature.PromptFile.Part> split() {
        if (holdsTemplate) {
            report.add(
                    Rule.AMBIGUOUS_PLACEHOLDER,
                    "seems to hold a template, so its placeholders are optional, and stay as written when they are not given."
                            + " Declare them under arguments, or write arguments: none.");
        }
        int copied = 0;
        for (Token token : tokens) {
            text.append(prompt.body(), copied, token.start());
            read(token);
            copied = token.start() + token.written().length();
        }
        text.append(prompt.body(), copied, prompt.body().length());
        endText();
        arguments
                .unused()
                .forEach(name -> report.add(
                        Rule.UNUSED_ARGUMENT,
                        "declares " + name + " but never uses it, so its value would be dropped. Write {{" + name
                                + "}} in the text."));
        return parts;
    }

    private void read(Token token) {
        switch (token.kind()) {
            case ESCAPE -> text.append("{{");
            case TOOL -> tool(token);
            case BRACES -> braces(token);
            case SPACED_BRACES -> spacedBraces(token);
            case INPUT -> input(token);
            case EDITOR_VARIABLE -> editorVariable(token);
            // The hint shows that the file was written for arguments, so this is not a price.
            case POSITION ->
                positional(token, !prompt.frontMatter().argumentHint().isEmpty());
            case DOLLAR -> dollar(token);
        }
    }

    private void tool(Token token) {
        if (!toolNames.contains(token.name())) {
            String near = Spelling.suggestion(token.name(), toolNames);
            report.add(
                    Rule.UNKNOWN_TOOL,
                    token.line(),
                    "refers to the tool " + token.name() + ", which this server does not have."
                            + (near.isEmpty() ? " Add the tool, or remove the reference." : near));
        }
        text.append(token.name());
    }

    private void braces(Token token) {
        String name = token.name();
        List<Token> uses = alike(token, Token.Kind.BRACES);
        Optional<Token> inProse =
                uses.stream().filter(use -> use.place() == Token.Place.PROSE).findFirst();
        Optional<String> near = Spelling.nearest(name, arguments.declared());
        if (arguments.declared().contains(name)) {
            insert(name, "", null);
        } else if (forVsCode || forClaudeCode || (inProse.isEmpty() && !isName(name))) {
            text.append(token.written());
            if (inProse.equals(Optional.of(token))) {
                report.add(
                        Rule.AMBIGUOUS_PLACEHOLDER,
                        token.line(),
                        "has " + token.written()
                                + ", which stays text in a file written for another host. If it is an argument, declare it under arguments.");
            }
        } else if (holdsTemplate) {
            if (isName(name)) {
                insert(name, "", token.written());
            } else {
                text.append(token.written());
            }
        } else if (!isName(name)) {
            report.add(
                    Rule.BAD_PLACEHOLDER,
                    token.line(),
                    "has " + token.written() + ", whose name hosts reject. Use up to 64 ASCII letters, digits and _.");
        } else if (inProse.isEmpty() && near.isEmpty()) {
            insert(name, "", token.written());
            if (uses.get(0).equals(token)) {
                report.add(
                        Rule.AMBIGUOUS_PLACEHOLDER,
                        token.line(),
                        "has " + token.written()
                                + " only in code, so it is optional, and stays as written when it is not given."
                                + " Declare it under arguments, or write \\{{ for plain text.");
            }
        } else if (prompt.frontMatter().mode() == FrontMatter.Mode.DECLARED) {
            // A misspelling is one mistake, so the argument that was meant does not count as unused.
            near.ifPresent(meant -> arguments.use(meant, "", null));
            report.add(
                    Rule.BAD_PLACEHOLDER,
                    token.line(),
                    "uses " + token.written() + ", which its front matter does not declare. "
                            + near.map(each -> "Did you mean {{" + each + "}}?")
                                    .orElse("Declare it, or write \\{{ for plain text."));
        } else {
            insert(name, "", null);
        }
    }

    private void spacedBraces(Token token) {
        text.append(token.written());
        if (arguments.declared().contains(token.name())
                && alike(token, Token.Kind.BRACES).isEmpty()
                && !forVsCode
                && !forClaudeCode) {
            arguments.use(token.name(), "", null);
            report.add(
                    Rule.BAD_PLACEHOLDER,
                    token.line(),
                    "has " + token.written() + ", which the spaces make plain text. Write {{" + token.name() + "}}.");
        }
    }

    /** VS Code's {@code ${input:name}}, with a hint after a colon or a default after a bar. */
    private void input(Token token) {
        String name = token.name().replaceAll("[^A-Za-z0-9_]+", "_");
        if (!isName(name) || name.equals("_")) {
            text.append(token.written());
            report.add(
                    Rule.AMBIGUOUS_PLACEHOLDER,
                    token.line(),
                    "has " + token.written()
                            + ", which stays text, as hosts reject its name. Use up to 64 ASCII letters, digits and _.");
        } else if (token.suffix().startsWith("|")) {
            insert(name, "", token.suffix().substring(1).strip());
        } else {
            insert(name, token.suffix().replaceFirst("^:", ""), null);
        }
    }

    /** Shells and JavaScript write their variables in the same way, so code counts only in a file written for VS Code. */
    private void editorVariable(Token token) {
        boolean vsCode = forVsCode || report.path().toLowerCase(Locale.ROOT).endsWith(".prompt.md");
        boolean inCode = token.place() != Token.Place.PROSE;
        if (!vsCode && !arguments.declared().contains(token.name()) && (inCode || forClaudeCode)) {
            text.append(token.written());
            return;
        }
        boolean onlyInBlocks = tokensByName.getOrDefault(token.name(), List.of()).stream()
                .allMatch(use -> use.place() == Token.Place.CODE_BLOCK);
        // A hint of the author's own says more.
        String description =
                alike(token, Token.Kind.INPUT).isEmpty() ? Token.EDITOR_VARIABLES.getOrDefault(token.name(), "") : "";
        String stated = StatedDefault.isBeside(token, prompt.body()) ? "" : null;
        insert(token.name(), description, onlyInBlocks ? token.written() : stated);
    }

    private void positional(Token token, boolean meantAsArgument) {
        text.append(token.written());
        if (meantAsArgument) {
            report.add(
                    Rule.UNUSED_ARGUMENT,
                    token.line(),
                    "has " + token.written()
                            + ", which stays text, as MCP arguments have names, not positions. Write {{a_name}}.");
        }
    }

    /** Claude Code's forms. */
    private void dollar(Token token) {
        if (token.name().equals(CLAUDE_ARGUMENTS) && !token.suffix().isEmpty()) {
            positional(token, true);
        } else if (token.name().equals(CLAUDE_ARGUMENTS)) {
            insert("arguments", prompt.frontMatter().argumentHint(), "");
        } else if (isDeclaredForDollar(token)) {
            insert(token.name(), "", null);
            text.append(token.suffix());
            if (prompt.frontMatter().dollarNames().contains(token.name())
                    && StatedDefault.isBeside(token, prompt.body())) {
                arguments.makeOptional(token.name());
            }
        } else {
            text.append(token.written());
        }
    }

    /** A file that writes {@code {{name}}} keeps {@code $name} for its shell snippets. */
    private boolean isDeclaredForDollar(Token token) {
        return arguments.declared().contains(token.name())
                && alike(token, Token.Kind.BRACES).isEmpty()
                && alike(token, Token.Kind.INPUT).isEmpty();
    }

    /** The tokens of a kind that have this token's name. */
    private List<Token> alike(Token token, Token.Kind kind) {
        return tokensByName.getOrDefault(token.name(), List.of()).stream()
                .filter(other -> other.kind() == kind)
                .toList();
    }

    private void insert(String name, String description, @Nullable String defaultText) {
        arguments.use(name, description, defaultText);
        endText();
        parts.add(new Feature.PromptFile.Part(name, true));
    }

    private void endText() {
        if (!text.isEmpty()) {
            parts.add(new Feature.PromptFile.Part(text.toString(), false));
            text.setLength(0);
        }
    }
}
