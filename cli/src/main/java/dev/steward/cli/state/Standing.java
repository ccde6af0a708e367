package dev.steward.cli.state;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Report;

/** How a report's subject is doing. */
public enum Standing {
    /** It needs a person. */
    BAD,
    /** It is on its way. */
    BUSY,
    GOOD,
    GONE;

    public static Standing of(Report report) {
        return switch (report) {
            case ModelStatus model ->
                switch (model.status()) {
                    case AVAILABLE -> GOOD;
                    case BLOCKED -> BAD;
                    case WAITING, DESTROYING -> BUSY;
                    case DEAD, REMOVED -> model.reason() == null ? GONE : BUSY;
                    case RELEASED -> GONE;
                };
            case ApplicationStatus application ->
                of(application.status()) == BUSY && "ModelReleased".equals(application.reason())
                        ? GONE
                        : of(application.status());
            case ExternalControllerStatus controller ->
                switch (controller.status()) {
                    case CONNECTED -> GOOD;
                    case UNREACHABLE, UNSUPPORTED -> BAD;
                    case CONNECTING -> BUSY;
                    case REMOVED -> GONE;
                };
            case MigrationStatus migration ->
                switch (migration.outcome()) {
                    case FAILED -> BAD;
                    case PENDING -> BUSY;
                    case SUCCEEDED -> migration.locked() ? BUSY : GONE;
                };
            case MigrationReported answer -> answer.success() ? GOOD : BAD;
        };
    }

    /** An application and each of its objects use these words. */
    public static Standing of(ApplicationStatus.Status status) {
        return switch (status) {
            case ACTIVE -> GOOD;
            case BLOCKED, ERROR -> BAD;
            case WAITING, TERMINATING -> BUSY;
            case REMOVED -> GONE;
        };
    }

    /** The report's own word for it. */
    public static String word(Report report) {
        return switch (report) {
            case ModelStatus model -> model.status().word();
            case ApplicationStatus application -> application.status().word();
            case ExternalControllerStatus controller -> controller.status().word();
            case MigrationStatus migration ->
                migration.phase() + " " + migration.outcome().word();
            case MigrationReported answer -> answer.phase() + (answer.success() ? " succeeded" : " failed");
        };
    }
}
