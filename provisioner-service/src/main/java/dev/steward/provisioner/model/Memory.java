package dev.steward.provisioner.model;

import dev.steward.events.report.ApplicationStatus;
import org.jspecify.annotations.Nullable;

/** An application's progress, and the last report on it. The report says what was seen, and decides nothing. */
public record Memory(ApplicationProgress progress, @Nullable ApplicationStatus report) {
    public static final Memory NONE = new Memory(ApplicationProgress.NONE, null);
}
