package dev.steward.cli.view;

import java.time.Duration;
import java.time.Instant;

/** Writes a time with its distance from now, such as {@code 2027-02-01T12:00:00Z (in 29 days)}. */
public final class RelativeTime {
    private RelativeTime() {}

    public static String of(Instant time, Instant now) {
        long seconds = Duration.between(time, now).abs().toSeconds();
        String span = seconds < 120
                ? seconds + " s"
                : seconds < 7200
                        ? seconds / 60 + " min"
                        : seconds < 172_800 ? seconds / 3600 + " h" : seconds / 86_400 + " days";
        return DisplayTableCell.of(time).text() + " (" + (time.isAfter(now) ? "in " + span : span + " ago") + ")";
    }
}
