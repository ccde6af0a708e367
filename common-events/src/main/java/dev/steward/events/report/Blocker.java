package dev.steward.events.report;

import dev.steward.events.SafeText;
import java.time.Instant;

/**
 * Something that a model is waiting for.
 *
 * @param kind Its kind, such as {@code Pod} or {@code offer}.
 * @param name Its name.
 * @param reason Why it blocks the model.
 * @param since When it was first seen to block the model.
 */
public record Blocker(String kind, String name, String reason, Instant since) {
    public Blocker {
        kind = SafeText.reportable(kind);
        name = SafeText.reportable(name);
        reason = SafeText.reportable(reason);
    }
}
