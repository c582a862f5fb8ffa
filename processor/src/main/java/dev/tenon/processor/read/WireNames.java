package dev.tenon.processor.read;

import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The names that every host accepts. One bad name can hide all of a server's tools. */
final class WireNames {
    private static final int MAX_LENGTH = 64;
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]*");

    enum Kind {
        SERVER,
        TOOL,
        PROMPT
    }

    private WireNames() {}

    static void check(Kind kind, String name, Site site, Report report) {
        problem(kind, name)
                .ifPresent(problem -> report.add(
                        Rule.BAD_NAME,
                        site,
                        "Hosts reject the " + kind.name().toLowerCase(Locale.ROOT) + " name \"" + name + "\": "
                                + problem
                                + repair(kind, name)
                                        .map(better -> " Use name = \"" + better + "\".")
                                        .orElse(" Choose another.")));
    }

    private static Optional<String> problem(Kind kind, String name) {
        if (name.length() > MAX_LENGTH) {
            return Optional.of("it has " + name.length() + " characters, and the limit is " + MAX_LENGTH + ".");
        }
        if (!NAME.matcher(name).matches() || (kind == Kind.TOOL && Character.isDigit(name.charAt(0)))) {
            return Optional.of("it must start with a letter and hold only ASCII letters, digits, _ and -.");
        }
        return Optional.empty();
    }

    private static Optional<String> repair(Kind kind, String name) {
        String repaired = Normalizer.normalize(name.replace("ß", "ss"), Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^A-Za-z0-9_-]+", kind == Kind.SERVER ? "-" : "_")
                .replaceAll("^[_-]+|[_-]+$", "");
        return Optional.of(repaired)
                .filter(candidate -> problem(kind, candidate).isEmpty());
    }
}
