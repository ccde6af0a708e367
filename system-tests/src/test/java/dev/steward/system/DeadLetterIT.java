package dev.steward.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.demo.ManagedModel;
import dev.steward.sandbox.juju.StandInController;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DeadLetterIT {
    @RegisterExtension
    final Suite suite = new Suite();

    private final Map<String, Object> kafka =
            Map.of("bootstrap.servers", Suite.sandbox().kafkaBootstrap(), "isolation.level", "read_committed");

    @Test
    void aMisspeltEventThatThreeServicesReadIsParkedOnceAndHoldsUpNothing() throws Exception {
        ManagedModel model = suite.newModel();
        String misspelt = """
                {"specversion":"1.0","id":"1","source":"/test","type":"steward.model.dying",\
                "data":{"modelUuid":"%s","version":1,"forse":true}}""".formatted(model.uuid());
        send("steward.models", model, misspelt);

        // Once all three services have acted on later events of that partition, they have passed the bad record.
        model.create(null);
        model.deploy("db", 1, Specifications.PLAIN);
        model.await(ModelStatus.Status.AVAILABLE);
        model.await("db", ApplicationStatus.Status.ACTIVE);
        try (var target = StandInController.start()) {
            model.enter("1", Phase.QUIESCE, target.details());
        }
        model.await(MigrationStatus.Outcome.SUCCEEDED);

        assertThat(letters(model)).singleElement().satisfies(letter -> {
            assertThat(letter.value()).isEqualTo(misspelt);
            assertThat(cause(letter)).contains("data.forse");
        });
    }

    @Test
    void aSecretWithValuesIsParkedWithoutThem() throws Exception {
        ManagedModel model = suite.newModel();

        send("steward.applications", model, """
                {"specversion":"1.0","id":"1","source":"/test","type":"steward.application.desired",\
                "data":{"modelUuid":"%s","name":"db","version":1,"objects":[\
                {"apiVersion":"v1","kind":"Secret","metadata":{"name":"db"},"stringData":{"password":"hunter2"}}]}}""".formatted(model.uuid()));

        assertThat(await().until(() -> letters(model), found -> !found.isEmpty()))
                .singleElement()
                .satisfies(letter -> {
                    assertThat(letter.value())
                            .contains("\"password\":\"(dropped)\"")
                            .doesNotContain("hunter2");
                    assertThat(cause(letter))
                            .startsWith("data.objects[0].stringData: Secret db has values")
                            .doesNotContain("hunter2");
                });
    }

    private void send(String topic, ManagedModel model, String event) throws Exception {
        try (var producer = new KafkaProducer<>(kafka, new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>(topic, model.uuid().value(), event))
                    .get();
        }
    }

    private List<ConsumerRecord<String, String>> letters(ManagedModel model) {
        var letters = new ArrayList<ConsumerRecord<String, String>>();
        try (var consumer = new KafkaConsumer<>(kafka, new StringDeserializer(), new StringDeserializer())) {
            var partitions = consumer.partitionsFor("steward.dead-letters").stream()
                    .map(found -> new TopicPartition(found.topic(), found.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            var ends = consumer.endOffsets(partitions);
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(100)).forEach(letters::add);
            }
        }
        letters.removeIf(letter -> !model.uuid().value().equals(letter.key()));
        return letters;
    }

    private static String cause(ConsumerRecord<String, String> letter) {
        return new String(
                letter.headers().lastHeader("kafka_dlt-exception-message").value(), UTF_8);
    }
}
