package dev.steward.events.codec;

import dev.steward.events.Message;
import dev.steward.events.check.Require;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A message with its CloudEvents attributes. The {@code type} follows from the data's class.
 *
 * @param traceparent the W3C trace context. One that is malformed counts as absent.
 */
public record Envelope(
        String id,
        String source,
        @Nullable Instant time,
        Message data,
        @Nullable String traceparent) {
    private static final Pattern TRACEPARENT = Pattern.compile("00-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}");

    public Envelope(String id, String source, @Nullable Instant time, Message data) {
        this(id, source, time, data, null);
    }

    public Envelope {
        traceparent = traceparent != null && TRACEPARENT.matcher(traceparent).matches() ? traceparent : null;
        Require.name("id", id);
        Require.name("source", source);
        Require.present("data", data);
    }
}
