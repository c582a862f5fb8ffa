package dev.tenon.samples.databrickscli;

import dev.tenon.ToolException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Chooses among the CLI's profiles for one workspace. */
record Profiles(List<Profile> all, WorkspaceAddress wanted) {
    /** The profile of this name, if it exists. The CLI would go to a profile's workspace, whatever else it is told. */
    Optional<Profile> named(String name) {
        Optional<Profile> found =
                all.stream().filter(profile -> profile.name().equals(name)).findFirst();
        found.flatMap(Profile::workspace).filter(other -> !other.mayBe(wanted)).ifPresent(other -> {
            throw new ToolException("The profile " + name + " is for " + other.origin()
                    + other.id().map(id -> ", workspace " + id).orElse("") + ", not for " + wanted
                    + ". Change or unset "
                    + DatabricksCli.PROFILE + ".");
        });
        return found;
    }

    /** The profile with which the user signs in to the workspace, if there is one. */
    Optional<Profile> match() {
        List<Profile> found =
                signingIn(other -> wanted.id().isEmpty() || other.id().equals(wanted.id()));
        if (found.isEmpty()) {
            // A host of one workspace needs no id. With an account and no id, a profile is for no workspace.
            found = signingIn(other -> other.id().isEmpty() && other.accountId().isEmpty());
        }
        if (found.size() <= 1) {
            return found.stream().findFirst();
        }
        List<String> names = found.stream().map(Profile::name).toList();
        long workspaces = found.stream()
                .flatMap(profile -> profile.workspace().flatMap(WorkspaceAddress::id).stream())
                .distinct()
                .count();
        return Optional.of(found.stream()
                .filter(profile -> profile.isDefault() && workspaces <= 1)
                .findFirst()
                .orElseThrow(() -> new ToolException("The profiles " + String.join(", ", names) + " all match " + wanted
                        + ". Name one in " + DatabricksCli.PROFILE + ".")));
    }

    boolean anyHasTheHost() {
        return all.stream()
                .flatMap(profile -> profile.workspace().stream())
                .anyMatch(other -> other.origin().equals(wanted.origin()));
    }

    /** A name for a new profile. It is no other's, which a login would overwrite. */
    String freeName() {
        String stem = wanted.origin().getHost().replaceFirst("\\..*", "").replaceAll("[^\\w-]", "")
                + wanted.id().map(id -> "-" + id).orElse("");
        List<String> taken = all.stream().map(Profile::name).toList();
        String name = stem;
        for (int n = 2; taken.contains(name); n++) {
            name = stem + "-" + n;
        }
        return name;
    }

    private List<Profile> signingIn(Predicate<WorkspaceAddress> fits) {
        return all.stream()
                .filter(Profile::usesBrowser)
                .filter(profile ->
                        profile.workspace().filter(wanted::mayBe).filter(fits).isPresent())
                .toList();
    }
}
