package dev.steward.events.report;

import dev.steward.events.StateMessage;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The whole current state of one subject, which Steward publishes whenever it changes. */
public sealed interface Report extends StateMessage
        permits ModelStatus, ApplicationStatus, MigrationReported, MigrationStatus, ExternalControllerStatus {
    /** Returns, for each lane, the version of the event that this report reflects. */
    Map<String, Long> observed();

    /** Returns the {@linkplain Reason code} that says why the subject waits or has failed. */
    @Nullable
    String reason();

    /** Returns the state in words, for people. It may be empty. */
    String message();

    @Override
    Report withSequence(long sequence);
}
