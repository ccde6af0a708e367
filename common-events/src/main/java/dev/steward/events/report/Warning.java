package dev.steward.events.report;

import dev.steward.events.Text;
import java.time.Instant;

/**
 * Something that a person should know, although the status may be fine.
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
