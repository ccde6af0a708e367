package dev.steward.events.report;

import dev.steward.events.Text;
import java.time.Instant;

/**
 * A problem that a person should know about, even if the status is fine.
 *
 * @param reason A stable CamelCase code.
 * @param since When it was first reported.
 */
public record Warning(String reason, String message, Instant since) {
    public Warning {
        reason = Text.reportable(reason);
        message = Text.reportable(message);
    }
}
