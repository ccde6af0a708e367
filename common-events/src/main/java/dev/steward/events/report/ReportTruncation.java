package dev.steward.events.report;

import static java.util.stream.Collectors.joining;

import dev.steward.events.EventLimits;
import dev.steward.events.SafeText;
import dev.steward.events.codec.Json;
import dev.steward.events.value.Resource;
import java.util.List;
import java.util.stream.Stream;

/** Shortens a report's lists and messages so that it fits the 1 MiB that Kafka allows a record by default. */
public final class ReportTruncation {
    /** The rest of the 1 MiB is for the envelope and for a message that replaces this report's. */
    private static final int REPORT_BYTES = 960 * 1024;

    /** A model's report has two long lists, and each may take almost half of it. Its labels take at most 40 kB. */
    private static final int MODEL_LIST_BYTES = 450_000;

    private static final ListLimit WHOLE = ListLimit.items(Integer.MAX_VALUE);
    private static final ListLimit BLOCKERS = new ListLimit(200, MODEL_LIST_BYTES);
    private static final ListLimit LEFTOVERS = new ListLimit(Integer.MAX_VALUE, MODEL_LIST_BYTES);
    private static final ListLimit AWAITED_AGENTS = ListLimit.items(1000);
    private static final ListLimit FAILED_AGENTS = ListLimit.items(50);
    private static final ListLimit RETAINED_VOLUMES = ListLimit.items(EventLimits.SCALE);
    private static final ListLimit IMAGES = ListLimit.items(EventLimits.CONTAINERS);

    /** More units would not fit even without detail. Only a StatefulSet that someone else scaled has so many. */
    private static final ListLimit UNITS = ListLimit.items(2 * EventLimits.SCALE);

    /** These are tried in order on an application's report, until it fits. */
    private static final List<DetailLevel> DETAIL_LEVELS = List.of(
            new DetailLevel(200, true, "the messages are cut"),
            new DetailLevel(
                    200, false, "the messages, retainedVolumes and images are cut, ports and filesystems left out"),
            new DetailLevel(
                    0,
                    false,
                    "retainedVolumes and images are cut, and the messages, ports and filesystems are left out"));

    /** The most items, and the most bytes of JSON, that one list of a report may have. */
    private record ListLimit(int maxItems, int maxBytes) {
        private static final int ANY_SIZE = Integer.MAX_VALUE;

        static ListLimit items(int maxItems) {
            return new ListLimit(maxItems, ANY_SIZE);
        }

        /** Returns as many of the first items as the limit allows. */
        <T> List<T> apply(List<T> items) {
            int count = Math.min(items.size(), maxItems);
            long bytes = 0;
            for (int i = 0; maxBytes != ANY_SIZE && i < count; i++) {
                bytes += Json.bytes(items.get(i)) + ",".length();
                if (bytes > maxBytes) {
                    return items.subList(0, i);
                }
            }
            return items.subList(0, count);
        }
    }

    private record DetailLevel(int messageLength, boolean keepsLists, String note) {
        String shorten(String message) {
            return messageLength == 0 ? "" : SafeText.printable(message, messageLength);
        }

        <T> List<T> shorten(List<T> items, ListLimit limit) {
            return (keepsLists ? WHOLE : limit).apply(items);
        }
    }

    private ReportTruncation() {}

    /** Cuts the blockers and the leftovers, and appends to the message how many of each are not listed. */
    public static ModelStatus fit(ModelStatus report) {
        List<Blocker> blockers = BLOCKERS.apply(report.blockers());
        List<Resource> leftovers = LEFTOVERS.apply(report.leftovers());
        String message = Stream.of(
                        report.message(),
                        notListed(report.blockers().size() - blockers.size(), "blockers"),
                        notListed(report.leftovers().size() - leftovers.size(), "leftovers"))
                .filter(sentence -> !sentence.isEmpty())
                .collect(joining(". "));
        return new ModelStatus(
                report.sequence(),
                report.observed(),
                report.modelUuid(),
                report.name(),
                report.status(),
                report.reason(),
                message,
                blockers,
                leftovers,
                report.deadline(),
                report.cluster(),
                report.labels(),
                report.warnings());
    }

    /** Cuts the lists of agents. The message stays as it is, because it already has the full counts. */
    public static MigrationStatus fit(MigrationStatus report) {
        return new MigrationStatus(
                report.sequence(),
                report.observed(),
                report.modelUuid(),
                report.migrationId(),
                report.phase(),
                report.locked(),
                report.outcome(),
                report.reason(),
                report.message(),
                AWAITED_AGENTS.apply(report.waitingFor()),
                FAILED_AGENTS.apply(report.failed()));
    }

    /** Leaves out as little detail as it must, and says at the start of the message what is left out. */
    public static ApplicationStatus fit(ApplicationStatus whole) {
        ApplicationStatus report = whole;
        for (DetailLevel level : DETAIL_LEVELS) {
            if (Json.bytes(report) <= REPORT_BYTES) {
                break;
            }
            report = reduce(whole, level);
        }
        return report;
    }

    private static ApplicationStatus reduce(ApplicationStatus report, DetailLevel level) {
        return new ApplicationStatus(
                report.sequence(),
                report.observed(),
                report.modelUuid(),
                report.name(),
                report.status(),
                report.reason(),
                ("(To fit this report, " + level.note() + ".) " + report.message()).strip(),
                report.scale(),
                report.readyUnits(),
                level.shorten(report.retainedVolumes(), RETAINED_VOLUMES),
                report.trusted(),
                report.addresses(),
                report.passwordHash(),
                level.shorten(report.units(), UNITS).stream()
                        .map(unit -> reduce(unit, level))
                        .toList(),
                report.objects().stream()
                        .map(object -> new ObjectStatus(
                                object.kind(), object.name(), object.status(), level.shorten(object.message())))
                        .toList(),
                level.shorten(report.images(), IMAGES),
                report.warnings());
    }

    private static Unit reduce(Unit unit, DetailLevel level) {
        return new Unit(
                unit.name(),
                unit.life(),
                unit.dyingVersion(),
                unit.status(),
                level.shorten(unit.message()),
                unit.address(),
                level.keepsLists() ? unit.ports() : List.of(),
                level.keepsLists() ? unit.filesystems() : List.of());
    }

    private static String notListed(int count, String items) {
        return count == 0 ? "" : count + " more " + items + " are not listed";
    }
}
