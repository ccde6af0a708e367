package dev.steward.cli.command;

import dev.steward.events.Message;
import dev.steward.events.MessageType;

/** An event or a report for programs. */
record Typed(String type, Message data) {
    static Typed of(Message message) {
        return new Typed(MessageType.of(message).type(), message);
    }
}
