package dev.steward.cli.ui;

import dev.steward.client.KafkaConnection;
import dev.steward.client.ReceivedKafkaRecord;
import dev.steward.client.TopicReader;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.client.request.StewardClient;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link ReadModel} up to date through outages of Kafka. Any thread may query it. */
public final class DashboardTopicFollower {
    private static final int TIMELINE_LENGTH = 50;
    private static final Duration POLL_TIMEOUT = Duration.ofMillis(250);
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(2);

    /**
     * The state of the connection to Kafka.
     *
     * @param trouble why the connection was lost, or null if it works
     * @param lostAt when Kafka last answered before that, or null if it never did
     */
    record KafkaStatus(
            boolean caughtUp,
            @Nullable String trouble,
            @Nullable Instant lostAt) {}

    private final KafkaConnection connection;
    private final ReadModel readModel = new ReadModel(TIMELINE_LENGTH);
    private volatile KafkaStatus kafkaStatus = new KafkaStatus(false, null, null);
    private @Nullable Instant answeredAt;

    public DashboardTopicFollower(KafkaConnection connection) {
        this.connection = connection;
    }

    /** Runs until it is interrupted. */
    public void follow() throws InterruptedException {
        TopicReader reader = null;
        try {
            while (true) {
                try {
                    reader = reader == null ? TopicReader.open(connection, StewardClient.EVERYTHING) : reader;
                    catchUpAndPoll(reader);
                } catch (InterruptException e) {
                    throw new InterruptedException();
                } catch (KafkaException e) {
                    kafkaStatus = new KafkaStatus(kafkaStatus.caughtUp(), e.getMessage(), answeredAt);
                    Thread.sleep(CHECK_INTERVAL);
                }
            }
        } finally {
            Thread.interrupted();
            if (reader != null) {
                reader.close();
            }
        }
    }

    KafkaStatus kafkaStatus() {
        return kafkaStatus;
    }

    synchronized <T> T read(Function<ReadModel, T> query) {
        return query.apply(readModel);
    }

    /** Catches up and then polls for a while. Only catching up notices that Kafka is down. */
    private void catchUpAndPoll(TopicReader reader) {
        reader.catchUp(this::add);
        answeredAt = Instant.now();
        kafkaStatus = new KafkaStatus(true, null, null);
        for (long start = System.nanoTime(); System.nanoTime() - start < CHECK_INTERVAL.toNanos(); ) {
            reader.poll(POLL_TIMEOUT).forEach(this::add);
        }
    }

    private synchronized void add(ReceivedKafkaRecord received) {
        readModel.add(received);
    }
}
