package dev.steward.cli;

import dev.steward.events.MessageType;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Report;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Keeps the newest report of each subject. Single agents' answers are left out: a migration's status sums them up. */
final class LatestReports {
    private static final Comparator<Report> EACH_MODEL_TOGETHER = Comparator.<Report, Boolean>comparing(
                    ExternalControllerStatus.class::isInstance)
            .thenComparing(LatestReports::owner)
            .thenComparing(MessageType::of)
            .thenComparing(Report::key);

    private final Map<Report, Report> newest = new TreeMap<>(EACH_MODEL_TOGETHER);

    void add(Report report) {
        if (!(report instanceof MigrationReported)) {
            newest.merge(report, report, (held, other) -> other.sequence() >= held.sequence() ? other : held);
        }
    }

    /** Each model with its applications and its migration, then the external controllers. */
    List<Report> all() {
        return List.copyOf(newest.values());
    }

    /** A name matches every model that has had it. */
    List<Report> ofModel(String nameOrUuid) {
        String wanted = nameOrUuid.toLowerCase(Locale.ROOT);
        Set<String> uuids = new HashSet<>(Set.of(wanted));
        for (Report report : newest.values()) {
            if (report instanceof ModelStatus model
                    && model.name() != null
                    && model.name().value().equals(wanted)) {
                uuids.add(owner(model));
            }
        }
        return newest.values().stream()
                .filter(report -> uuids.contains(owner(report)))
                .toList();
    }

    /** The UUID with which the key begins. */
    private static String owner(Report report) {
        return report.key().split("/", 2)[0];
    }
}
