package dev.tenon.processor.read.markdown;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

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
        String hash = hash(stem);
        String start =
                name.isEmpty() ? "prompt" : name.substring(0, Math.min(name.length(), MAX_LENGTH - 1 - hash.length()));
        return start + "_" + hash;
    }

    /** Whether the path has letters that ASCII has nothing for. */
    static boolean losesLetters(String stem) {
        return withoutAccents(stem).codePoints().anyMatch(each -> each > 127 && Character.isLetterOrDigit(each));
    }

    /** {@link String#hashCode} is the same for many short Chinese names. macOS may spell a name with other code points. */
    private static String hash(String stem) {
        CRC32 sum = new CRC32();
        sum.update(Normalizer.normalize(stem, Normalizer.Form.NFC).getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) sum.getValue());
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
