package dev.steward.events.codec;

import dev.steward.events.InvalidEventException;
import dev.steward.events.SafeText;
import dev.steward.events.check.Require;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;

/** Reads a duration as Go and Juju write it, or in ISO 8601. */
public final class DurationParser {
    private static final int MAX_LENGTH = 64;
    private static final Pattern PART = Pattern.compile("([0-9]+(?:\\.[0-9]+)?) ?(ms|s|m|h|d) ?");
    private static final Pattern PARTS = Pattern.compile("(?:" + PART + ")+");

    private DurationParser() {}

    /** Throws {@link InvalidEventException} if the text is not a duration. */
    public static Duration parse(String text) {
        Require.length("", text, MAX_LENGTH);
        try {
            if (text.equals("0")) {
                return Duration.ZERO;
            }
            if (!PARTS.matcher(text).matches()) {
                return Duration.parse(text);
            }
            return PART.matcher(text)
                    .results()
                    .map(part -> part(part.group(1), part.group(2)))
                    .reduce(Duration.ZERO, Duration::plus);
        } catch (DateTimeParseException _) {
            throw new InvalidEventException(
                    SafeText.quoted(text) + " is not a duration with its unit, such as 90s, 5m, 1h30m or PT5M");
        } catch (ArithmeticException _) {
            throw new InvalidEventException(SafeText.quoted(text) + " is out of range");
        }
    }

    private static Duration part(String amount, String symbol) {
        ChronoUnit unit = switch (symbol) {
            case "ms" -> ChronoUnit.MILLIS;
            case "s" -> ChronoUnit.SECONDS;
            case "m" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            default -> ChronoUnit.DAYS;
        };
        BigDecimal nanos = new BigDecimal(amount)
                .multiply(BigDecimal.valueOf(unit.getDuration().toNanos()));
        return Duration.ofNanos(nanos.toBigInteger().longValueExact());
    }
}
