package dev.tenon.processor.validate;

import dev.tenon.processor.model.EmbeddedFile;
import dev.tenon.processor.model.ServerModel;
import dev.tenon.processor.model.Skill;
import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks a server's skills against each other and against its resources. */
final class SkillChecks {
    private static final int SKILLS_SHOWN = 100;

    private SkillChecks() {}

    static void check(ServerModel server, Report report) {
        List<Skill> skills = server.files().skills();
        Map<String, Skill> byName = new HashMap<>();
        for (Skill skill : skills) {
            Skill earlier = byName.putIfAbsent(skill.name(), skill);
            if (earlier != null) {
                report.add(
                        Rule.DOUBTFUL_SKILL,
                        skill.site(),
                        earlier.origin() + " and " + skill.origin() + " are both the skill " + skill.name()
                                + ", and hosts show a skill by its name. Rename one.");
            }
        }
        if (skills.size() > SKILLS_SHOWN) {
            report.add(
                    Rule.HOST_LIMIT,
                    skills.get(0).site(),
                    "The server has " + skills.size() + " skills, and some hosts show only " + SKILLS_SHOWN
                            + ". Split it, or add some to exclude.");
        }
        Set<String> uris =
                server.files().embedded().stream().map(EmbeddedFile::uri).collect(Collectors.toSet());
        server.classes().stream()
                .flatMap(served -> served.resources().stream())
                .filter(resource -> uris.contains(resource.uri()))
                .forEach(resource -> report.add(
                        Rule.DUPLICATE_NAME,
                        resource.site(),
                        "A file of the server is the resource " + resource.uri() + " already. Change the URI."));
    }
}
