package dev.steward.client;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Topic;
import dev.steward.events.report.Report;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads and decodes all reports from the beginning. It is not thread-safe. */
public final class StatusReportTopicReader implements AutoCloseable {
    private static final int UNREADABLE_KEPT = 20;

    /** A decoded report with the record's original value. */
    @SuppressWarnings("ArrayRecordComponent") // The bytes are for showing and searching; entries are not compared.
    public record Entry(Report report, byte[] raw) {}

    private final TopicReader reader;
    private final List<String> unreadable = new ArrayList<>();

    private StatusReportTopicReader(TopicReader reader) {
        this.reader = reader;
    }

    public static StatusReportTopicReader open(KafkaConnection connection) {
        return new StatusReportTopicReader(TopicReader.open(connection, Set.of(Topic.Kind.REPORT)));
    }

    public List<Entry> poll(Duration timeout) {
        var entries = new ArrayList<Entry>();
        for (ReceivedKafkaRecord received : reader.poll(timeout)) {
            try {
                // A record without a value only deletes its key from a compacted topic.
                if (received.record().value() != null) {
                    entries.add(new Entry(
                            (Report) received.message(), received.record().value()));
                }
            } catch (InvalidEventException e) {
                if (unreadable.size() < UNREADABLE_KEPT) {
                    unreadable.add(received.position() + ": " + e.getMessage());
                }
            }
        }
        return entries;
    }

    public boolean caughtUp() {
        return reader.caughtUp();
    }

    /** Returns the position and the error of the first few records that were skipped because they are not reports. */
    public List<String> unreadable() {
        return List.copyOf(unreadable);
    }

    @Override
    public void close() {
        reader.close();
    }
}
