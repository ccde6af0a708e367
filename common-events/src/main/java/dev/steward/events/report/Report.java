package dev.steward.events.report;

import dev.steward.events.StateMessage;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The whole current state of one subject, published when that changes.
 */
public sealed interface Report extends StateMessage
        permits ModelStatus, ApplicationStatus, MigrationReported, MigrationStatus, ExternalControllerStatus {
    /** From lane to version: the input that this state reflects. */
    Map<String, Long> observed();

    /** A stable CamelCase code, wherever the subject waits or has failed. */
    @Nullable
    String reason();

    /** The state in words, for people. It may be empty. */
    String message();

    @Override
    Report withSequence(long sequence);
}
