package dev.steward.events.report;

import dev.steward.events.Limits;
import dev.steward.events.Text;
import dev.steward.events.codec.Json;
import java.util.List;

/** Keeps a report within the 1 MiB that Kafka allows a record by default, by leaving out ever more detail. */
public final class ReportTruncation {
    /** Leaves room for the envelope and for another message. */
    private static final int BYTES = 960 * 1024;

    /** Even without detail, no more would fit. Only someone else's StatefulSet can have so many. */
    private static final int MOST_UNITS = 2 * Limits.SCALE;

    private record Cut(int messageLength, boolean keepsLists, String note) {
        String apply(String message) {
            return messageLength == 0 ? "" : Text.printable(message, messageLength);
        }
    }

    private static final List<Cut> CUTS = List.of(
            new Cut(200, true, "the messages are cut"),
            new Cut(200, false, "the messages, retainedVolumes and images are cut, ports and filesystems left out"),
            new Cut(
                    0,
                    false,
                    "retainedVolumes and images are cut, and the messages, ports and filesystems are left out"));

    private ReportTruncation() {}

    public static ApplicationStatus fit(ApplicationStatus whole) {
        ApplicationStatus report = whole;
        for (Cut cut : CUTS) {
            if (Json.bytes(report) <= BYTES) {
                break;
            }
            report = abridge(whole, cut);
        }
        return report;
    }

    private static ApplicationStatus abridge(ApplicationStatus report, Cut cut) {
        return new ApplicationStatus(
                report.sequence(),
                report.observed(),
                report.modelUuid(),
                report.name(),
                report.status(),
                report.reason(),
                ("(To fit this report, " + cut.note() + ".) " + report.message()).strip(),
                report.scale(),
                report.readyUnits(),
                report.retainedVolumes().stream()
                        .limit(cut.keepsLists() ? Long.MAX_VALUE : Limits.SCALE)
                        .toList(),
                report.trusted(),
                report.addresses(),
                report.passwordHash(),
                report.units().stream()
                        .limit(cut.keepsLists() ? Long.MAX_VALUE : MOST_UNITS)
                        .map(unit -> new Unit(
                                unit.name(),
                                unit.life(),
                                unit.dyingVersion(),
                                unit.status(),
                                cut.apply(unit.message()),
                                unit.address(),
                                cut.keepsLists() ? unit.ports() : List.of(),
                                cut.keepsLists() ? unit.filesystems() : List.of()))
                        .toList(),
                report.objects().stream()
                        .map(object -> new ObjectStatus(
                                object.kind(), object.name(), object.status(), cut.apply(object.message())))
                        .toList(),
                report.images().stream()
                        .limit(cut.keepsLists() ? Long.MAX_VALUE : Limits.CONTAINERS)
                        .toList(),
                report.warnings());
    }
}
