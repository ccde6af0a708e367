package dev.steward.cli.ui;

import dev.steward.cli.change.Session;
import dev.steward.cli.state.World;
import dev.steward.client.KafkaConnection;
import dev.steward.client.ReceivedRecord;
import dev.steward.client.TopicReader;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link World} current through outages, for any number of readers. */
public final class LiveWorld {
    private static final int TIMELINE = 50;
    private static final Duration POLL = Duration.ofMillis(250);
    private static final Duration CHECK = Duration.ofSeconds(2);

    /**
     * How the link to Kafka stands.
     *
     * @param trouble why it has been lost, if it has
     * @param lostAt when it last answered, if it ever has
     */
    record Link(
            boolean caughtUp,
            @Nullable String trouble,
            @Nullable Instant lostAt) {}

    private final KafkaConnection connection;
    private final World world = new World(TIMELINE);
    private volatile Link link = new Link(false, null, null);
    private @Nullable Instant answeredAt;

    public LiveWorld(KafkaConnection connection) {
        this.connection = connection;
    }

    /** Runs until it is interrupted. */
    public void follow() throws InterruptedException {
        TopicReader tail = null;
        try {
            while (true) {
                try {
                    tail = tail == null ? TopicReader.open(connection, Session.EVERYTHING) : tail;
                    round(tail);
                } catch (InterruptException e) {
                    throw new InterruptedException();
                } catch (KafkaException e) {
                    link = new Link(link.caughtUp(), e.getMessage(), answeredAt);
                    Thread.sleep(CHECK);
                }
            }
        } finally {
            Thread.interrupted();
            if (tail != null) {
                tail.close();
            }
        }
    }

    Link link() {
        return link;
    }

    synchronized <T> T read(Function<World, T> reader) {
        return reader.apply(world);
    }

    /** Catching up asks Kafka a question, which a poll does not. */
    private void round(TopicReader tail) {
        tail.catchUp(this::note);
        answeredAt = Instant.now();
        link = new Link(true, null, null);
        for (long start = System.nanoTime(); System.nanoTime() - start < CHECK.toNanos(); ) {
            tail.poll(POLL).forEach(this::note);
        }
    }

    private synchronized void note(ReceivedRecord delivery) {
        world.note(delivery);
    }
}
