package dev.steward.undertaker.model;

import dev.steward.events.report.Blocker;
import dev.steward.events.value.Resource;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the undertaker remembers of a model.
 *
 * @param volumes those that the model's claims had, noted before the claims go with the namespace
 * @param blockers as last reported, so that each keeps its {@code since}
 */
public record Progress(Stage stage, List<String> volumes, List<Blocker> blockers, List<Resource> leftovers) {
    public static final Progress NONE = new Progress(Stage.ALIVE, List.of(), List.of(), List.of());

    public enum Stage {
        ALIVE,
        /** The destroy is accepted, so the provisioner takes the applications down. */
        ACCEPTED,
        REMOVED
    }

    Progress accepted() {
        return new Progress(Stage.ACCEPTED, volumes, blockers, List.of());
    }

    Progress noting(List<String> more) {
        return new Progress(
                stage,
                Stream.concat(volumes.stream(), more.stream())
                        .distinct()
                        .sorted()
                        .toList(),
                blockers,
                leftovers);
    }

    Progress removed(List<Resource> left) {
        return new Progress(Stage.REMOVED, volumes, List.of(), left);
    }

    public Progress blockedBy(List<Blocker> current) {
        return new Progress(stage, volumes, current, leftovers);
    }
}
