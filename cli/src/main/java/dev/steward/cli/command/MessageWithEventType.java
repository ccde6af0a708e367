package dev.steward.cli.command;

import dev.steward.events.Message;
import dev.steward.events.MessageType;

/** An event or a report with its CloudEvents type, for JSON and YAML output. */
record MessageWithEventType(String type, Message data) {
    static MessageWithEventType of(Message message) {
        return new MessageWithEventType(MessageType.of(message).type(), message);
    }
}
