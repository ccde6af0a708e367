package dev.steward.events.report;

import dev.steward.events.Text;
import java.time.Instant;

/**
 * Something that holds a model up.
 *
 * @param kind What it is.
 * @param name Which one.
 * @param reason Why it is in the way.
 * @param since When it was first seen in the way.
 */
public record Blocker(String kind, String name, String reason, Instant since) {
    public Blocker {
        kind = Text.reportable(kind);
        name = Text.reportable(name);
        reason = Text.reportable(reason);
    }
}
