package dev.steward.minion.selfrun;

import dev.steward.client.KafkaConnection;
import dev.steward.client.ReceivedKafkaRecord;
import dev.steward.client.TopicReader;
import dev.steward.events.InvalidEventException;
import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.value.ModelUuid;
import dev.steward.minion.migration.rules.DesiredMigration;
import dev.steward.runtime.topics.TopicAdmin;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the events about one model from the beginning of their topics. It is not thread-safe. */
final class MigrationEventReader implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(MigrationEventReader.class);

    /** An idle reader asks Kafka for the end offsets this often, and so notices an outage. */
    static final Duration IDLE_TIMEOUT = Duration.ofSeconds(10);

    private final ModelUuid model;
    private final TopicAdmin topics;
    private final KafkaConnection connection;
    private @Nullable TopicReader reader;
    private DesiredMigration desired = DesiredMigration.NONE;

    MigrationEventReader(ModelUuid model, TopicAdmin topics, KafkaConnection connection) {
        this.model = model;
        this.topics = topics;
        this.connection = connection;
    }

    /** Returns what is desired once all events so far are read. Each call but the first waits a while for new ones. */
    DesiredMigration catchUp() throws ExecutionException, InterruptedException {
        if (reader == null) {
            topics.create(Set.of(Topic.MIGRATIONS, Topic.MODELS, Topic.MIGRATION_REPORTS));
            reader = TopicReader.openExisting(connection, Set.of(Topic.MIGRATIONS, Topic.MODELS));
            reader.catchUp(this::apply);
        } else {
            reader.pollAndCatchUp(IDLE_TIMEOUT, this::apply);
        }
        return desired;
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
        }
    }

    private void apply(ReceivedKafkaRecord received) {
        try {
            Message message = received.message();
            if (message.key().equals(model.value())) {
                desired = desired.with(message);
            }
        } catch (InvalidEventException e) {
            var record = received.record();
            log.debug(
                    "Skipping {}-{}@{}, which a service parks: {}",
                    record.topic(),
                    record.partition(),
                    record.offset(),
                    e.getMessage());
        }
    }
}
