package dev.steward.client.readmodel;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Report;

/** Reduces the statuses of all reports to five levels, for colours, sorting and waiting. */
public enum HealthLevel {
    /** Someone has to act. */
    BAD,
    /** Steward is still working on it. */
    BUSY,
    /** Someone has paused, suspended or retired it. */
    IDLE,
    GOOD,
    GONE;

    public static HealthLevel of(Report report) {
        return switch (report) {
            case ModelStatus model ->
                switch (model.status()) {
                    case AVAILABLE -> GOOD;
                    case PAUSED, SUSPENDED, RETIRED -> IDLE;
                    case BLOCKED -> BAD;
                    case WAITING, DESTROYING -> BUSY;
                    case DEAD, REMOVED -> model.reason() == null ? GONE : BUSY;
                    case RELEASED -> GONE;
                };
            case ApplicationStatus application
            when of(application.status()) == BUSY && Reason.MODEL_PAUSED.matches(application.reason()) -> IDLE;
            case ApplicationStatus application ->
                of(application.status()) == BUSY && Reason.MODEL_RELEASED.matches(application.reason())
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

    /** Returns the level of an application or of one of its objects. */
    public static HealthLevel of(ApplicationStatus.Status status) {
        return switch (status) {
            case ACTIVE -> GOOD;
            case SUSPENDED -> IDLE;
            case BLOCKED, ERROR -> BAD;
            case WAITING, TERMINATING -> BUSY;
            case REMOVED -> GONE;
        };
    }

    /** Returns the status as the report spells it, such as {@code active}. */
    public static String statusText(Report report) {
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
