package dev.steward.events.codec;

import dev.steward.events.Message;
import dev.steward.events.check.Require;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A message with its CloudEvents attributes. The {@code type} follows from the data's class. */
public record Envelope(String id, String source, @Nullable Instant time, Message data) {
    public Envelope {
        Require.name("id", id);
        Require.name("source", source);
        Require.present("data", data);
    }
}
