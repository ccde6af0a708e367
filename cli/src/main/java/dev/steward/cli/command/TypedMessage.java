package dev.steward.cli.command;

import dev.steward.events.Message;
import dev.steward.events.MessageType;

/** An event or a report with its CloudEvents type, for JSON and YAML output. */
record TypedMessage(String type, Message data) {
    static TypedMessage of(Message message) {
        return new TypedMessage(MessageType.of(message).type(), message);
    }
}
