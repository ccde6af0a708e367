package dev.steward.cli.command;

import dev.steward.cli.state.Moment;
import dev.steward.events.Message;
import dev.steward.events.MessageType;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An event or a report for programs. */
record Typed(String type, @Nullable Instant time, Message data) {
    static Typed of(Message message) {
        return new Typed(MessageType.of(message).type(), null, message);
    }

    static Typed at(Moment moment) {
        return new Typed(MessageType.of(moment.message()).type(), moment.time(), moment.message());
    }
}
