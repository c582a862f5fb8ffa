package dev.tenon.processor.model;

import dev.tenon.processor.report.Site;
import dev.tenon.spi.json.JsonObject;
import java.util.List;

/**
 * A folder with a {@code SKILL.md}.
 *
 * @param uri that of the {@code SKILL.md}
 * @param files all of them, also those of the skills within it
 * @param origin the {@code SKILL.md}, as a message names it
 */
public record Skill(
        String uri, String name, JsonObject frontMatter, List<EmbeddedFile> files, Site site, String origin) {}
