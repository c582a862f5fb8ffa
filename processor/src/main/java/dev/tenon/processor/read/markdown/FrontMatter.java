package dev.tenon.processor.read.markdown;

import dev.tenon.processor.model.Feature;
import java.util.List;
import java.util.Set;

/**
 * The keys of a file's front matter that Tenon uses. Texts that were not given are empty.
 *
 * @param dollarNames the arguments that are declared as a bare {@code $name}, which does not say whether they are required
 * @param ofTemplate whether {@code name} is only a placeholder, as in a template for other files
 */
record FrontMatter(
        String title,
        String description,
        String argumentHint,
        List<String> scopes,
        Mode mode,
        List<Feature.PromptFile.Input> arguments,
        Set<String> dollarNames,
        boolean ofTemplate) {
    static final FrontMatter NONE = new FrontMatter("", "", "", List.of(), Mode.INFERRED, List.of(), Set.of(), false);

    /** Where the arguments come from. */
    enum Mode {
        INFERRED,
        DECLARED,
        /** There are none, and the body is not scanned. */
        VERBATIM
    }
}
