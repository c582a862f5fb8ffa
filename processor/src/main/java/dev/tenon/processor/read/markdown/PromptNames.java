package dev.tenon.processor.read.markdown;

import java.text.Normalizer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes of each file's path a name that hosts accept. */
final class PromptNames {
    private static final int MAX_LENGTH = 64;
    private static final Pattern LEGAL = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,63}");

    private final Map<String, Long> uses;

    /** Takes the paths without their extensions. */
    PromptNames(List<String> stems) {
        uses = stems.stream().collect(Collectors.groupingBy(PromptNames::repaired, Collectors.counting()));
    }

    /** A name that had to be changed yields to one that did not, and gets a hash of its path if it would be taken for another. */
    String of(String stem) {
        String name = repaired(stem);
        if (name.equals(stem.replace('/', '_')) && LEGAL.matcher(name).matches()) {
            return name;
        }
        if (uses.getOrDefault(name, 0L) == 1 && LEGAL.matcher(name).matches() && !losesLetters(stem)) {
            return name;
        }
        String hash = HexFormat.of().toHexDigits(stem.hashCode());
        String start =
                name.isEmpty() ? "prompt" : name.substring(0, Math.min(name.length(), MAX_LENGTH - 1 - hash.length()));
        return start + "_" + hash;
    }

    /** Whether the path has letters that ASCII has nothing for. */
    static boolean losesLetters(String stem) {
        return withoutAccents(stem).codePoints().anyMatch(each -> each > 127 && Character.isLetterOrDigit(each));
    }

    private static String repaired(String stem) {
        String plain = stem.replace('/', '_');
        return LEGAL.matcher(plain).matches()
                ? plain
                : withoutAccents(plain).replaceAll("[^A-Za-z0-9_-]+", "_").replaceAll("^[_-]+|_+$", "");
    }

    private static String withoutAccents(String text) {
        return Normalizer.normalize(text.replace("ß", "ss"), Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "");
    }
}
