package dev.steward.events.report;

import dev.steward.events.SafeText;
import java.time.Instant;

/**
 * A problem that a person should know about, even if the status is fine.
 *
 * @param reason A stable CamelCase code.
 * @param since When it was first reported.
 */
public record Warning(String reason, String message, Instant since) {
    public Warning {
        reason = SafeText.reportable(reason);
        message = SafeText.reportable(message);
    }
}
