package dev.steward.client;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Topic;
import dev.steward.events.report.Report;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A {@link TopicReader} of the reports alone. For one thread at a time. */
public final class ReportFeed implements AutoCloseable {
    private static final int UNREADABLE_KEPT = 20;

    /** A report, and the record's value as it was on the topic. */
    @SuppressWarnings("ArrayRecordComponent") // The bytes are for showing and searching; entries are not compared.
    public record Entry(Report report, byte[] raw) {}

    private final TopicReader tail;
    private final List<String> unreadable = new ArrayList<>();

    private ReportFeed(TopicReader tail) {
        this.tail = tail;
    }

    public static ReportFeed open(KafkaConnection connection) {
        return new ReportFeed(TopicReader.open(connection, Set.of(Topic.Kind.REPORT)));
    }

    public List<Entry> poll(Duration timeout) {
        var entries = new ArrayList<Entry>();
        for (ReceivedRecord delivery : tail.poll(timeout)) {
            try {
                // A record without a value only deletes its key from a compacted topic.
                if (delivery.record().value() != null) {
                    entries.add(new Entry(
                            (Report) delivery.message(), delivery.record().value()));
                }
            } catch (InvalidEventException e) {
                if (unreadable.size() < UNREADABLE_KEPT) {
                    unreadable.add(delivery.place() + ": " + e.getMessage());
                }
            }
        }
        return entries;
    }

    public boolean caughtUp() {
        return tail.caughtUp();
    }

    /** The place and the fault of the first few records that were skipped because they are not reports. */
    public List<String> unreadable() {
        return List.copyOf(unreadable);
    }

    @Override
    public void close() {
        tail.close();
    }
}
