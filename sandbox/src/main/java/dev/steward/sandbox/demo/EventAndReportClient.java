package dev.steward.sandbox.demo;

import dev.steward.cli.view.StatusReportLineFormatter;
import dev.steward.client.EventSender;
import dev.steward.client.KafkaConnection;
import dev.steward.client.StatusReportTopicReader;
import dev.steward.events.input.Event;
import dev.steward.events.report.Report;
import dev.steward.sandbox.host.SandboxException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/**
 * Sends events and waits for reports, using only Kafka, as a platform that integrates Steward does. It is not
 * thread-safe.
 */
public final class EventAndReportClient implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(90);
    private static final Duration POLL = Duration.ofMillis(100);

    private final EventSender sender;
    private final StatusReportTopicReader feed;
    private final Consumer<StatusReportTopicReader.Entry> listener;
    private final Map<List<?>, Report> latest = new HashMap<>();
    private long version;

    /** Connects to Kafka. The listener gets every report in the order in which it is read. */
    public EventAndReportClient(String bootstrap, Consumer<StatusReportTopicReader.Entry> listener) {
        this(KafkaConnection.to(bootstrap), listener);
    }

    public EventAndReportClient(KafkaConnection kafka, Consumer<StatusReportTopicReader.Entry> listener) {
        this.sender = EventSender.open(kafka);
        this.feed = StatusReportTopicReader.open(kafka);
        this.listener = listener;
    }

    /** Builds an event with the next version, sends it, and returns that version. */
    public long send(LongFunction<Event> event) {
        sender.send(event.apply(++version));
        return version;
    }

    /**
     * Reads reports until the newest one of this key passes the test.
     *
     * @throws SandboxException if that takes too long. The message names {@code what} and the newest report.
     */
    public <R extends Report> R await(Class<R> type, Object key, String what, Predicate<R> test) {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (true) {
            R report = type.cast(latest.get(List.of(type, key.toString())));
            if (report != null && test.test(report)) {
                return report;
            }
            if (System.nanoTime() - deadline > 0) {
                throw new SandboxException("Waited %d s for %s. The last report: %s"
                        .formatted(
                                TIMEOUT.toSeconds(),
                                what,
                                report == null ? "none" : StatusReportLineFormatter.of(report)));
            }
            read();
        }
    }

    /** Reads all reports that have been published so far. */
    public void catchUp() {
        while (!feed.caughtUp()) {
            read();
        }
    }

    /**
     * Returns whether the report reflects the event of this version, and no newer event of the same lane. This
     * client numbers all events in one sequence, so a version identifies its lane.
     */
    public static boolean reflects(Report report, long version) {
        return report.observed().containsValue(version);
    }

    private void read() {
        for (StatusReportTopicReader.Entry entry : feed.poll(POLL)) {
            latest.put(List.of(entry.report().getClass(), entry.report().key()), entry.report());
            listener.accept(entry);
        }
        if (!feed.unreadable().isEmpty()) {
            throw new SandboxException(
                    "A report cannot be read: " + feed.unreadable().getFirst());
        }
    }

    @Override
    public void close() {
        sender.close();
        feed.close();
    }
}
