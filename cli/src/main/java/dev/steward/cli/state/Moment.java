package dev.steward.cli.state;

import dev.steward.events.Message;
import java.time.Instant;

/** An event or a report, at the time that Kafka has for it. */
public record Moment(Instant time, Message message) {}
