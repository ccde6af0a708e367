package dev.steward.sandbox.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaBrokerTest {
    @Test
    @Tag("slow")
    void committedTransactionsSurviveARestartAndNoTopicAppearsUnasked(@TempDir Path dir) throws Exception {
        String bootstrap;
        try (var broker = KafkaBroker.start(dir)) {
            bootstrap = broker.bootstrap();
            try (var admin = Admin.create(Map.of("bootstrap.servers", bootstrap))) {
                admin.createTopics(List.of(new NewTopic("words", 1, (short) 1)))
                        .all()
                        .get();
            }
            broker.stop();
            broker.start();
            abortOneAndCommitOne(bootstrap);
        }

        try (var broker = KafkaBroker.start(dir);
                var admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrap()));
                var consumer = consumer(broker.bootstrap())) {
            assertThat(broker.bootstrap()).isEqualTo(bootstrap).startsWith("127.0.0.1:");
            assertThat(consumer.partitionsFor("unasked")).isEmpty();
            consumer.subscribe(List.of("words"));
            var words = new ArrayList<String>();
            await().atMost(Duration.ofMinutes(1)).pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(200)).forEach(record -> words.add(record.value()));
                return !words.isEmpty();
            });
            assertThat(words).containsExactly("committed");
            assertThat(admin.listTopics().names().get()).containsExactly("words");
        }
    }

    @Test
    void aPathWithACommaIsRefused(@TempDir Path dir) {
        assertThatThrownBy(() -> KafkaBroker.start(dir.resolve("a,b"))).hasMessageContaining("comma");
    }

    private static void abortOneAndCommitOne(String bootstrap) throws Exception {
        try (var producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", bootstrap, "transactional.id", "writer"),
                new StringSerializer(),
                new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("words", "aborted")).get();
            producer.abortTransaction();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("words", "committed")).get();
            producer.commitTransaction();
        }
    }

    private static KafkaConsumer<String, String> consumer(String bootstrap) {
        return new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers", bootstrap,
                        "group.id", "reader",
                        "session.timeout.ms", "3000",
                        "heartbeat.interval.ms", "500",
                        "isolation.level", "read_committed",
                        "auto.offset.reset", "earliest"),
                new StringDeserializer(),
                new StringDeserializer());
    }
}
