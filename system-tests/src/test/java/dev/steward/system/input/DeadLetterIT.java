package dev.steward.system.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.client.ReceivedKafkaRecord;
import dev.steward.events.Topic;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DeadLetterIT {
    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    @Test
    void aMisspeltEventThatThreeServicesReadIsParkedOnceAndBlocksNoOther() throws Exception {
        ModelDriver model = steward.newModel();
        String misspelt = """
                {"specversion":"1.0","id":"1","source":"/test","type":"steward.model.dying",\
                "data":{"modelUuid":"%s","version":1,"forse":true}}""".formatted(model.uuid());
        SharedSandbox.topics().sendText("steward.models", model.uuid().value(), misspelt);

        // Once all three services have acted on later events of that partition, they have passed the bad record.
        model.create(null);
        model.deploy("db", 1, SampleApplicationSpecs.PLAIN);
        model.await(ModelStatus.Status.AVAILABLE);
        model.await("db", ApplicationStatus.Status.ACTIVE);
        try (var target = StandInController.start()) {
            model.enterPhase("1", Phase.QUIESCE, target.details());
        }
        model.await(MigrationStatus.Outcome.SUCCEEDED);

        assertThat(letters(model)).singleElement().satisfies(letter -> {
            assertThat(new String(letter.value(), UTF_8)).isEqualTo(misspelt);
            assertThat(cause(letter)).contains("data.forse");
        });
    }

    @Test
    void aSecretWithValuesIsParkedWithoutThem() throws Exception {
        ModelDriver model = steward.newModel();

        SharedSandbox.topics().sendText("steward.applications", model.uuid().value(), """
                {"specversion":"1.0","id":"1","source":"/test","type":"steward.application.desired",\
                "data":{"modelUuid":"%s","name":"db","version":1,"objects":[\
                {"apiVersion":"v1","kind":"Secret","metadata":{"name":"db"},"stringData":{"password":"hunter2"}}]}}""".formatted(model.uuid()));

        assertThat(await().until(() -> letters(model), found -> !found.isEmpty()))
                .singleElement()
                .satisfies(letter -> {
                    assertThat(new String(letter.value(), UTF_8))
                            .contains("\"password\":\"(dropped)\"")
                            .doesNotContain("hunter2");
                    assertThat(cause(letter))
                            .startsWith("data.objects[0].stringData: Secret db has values")
                            .doesNotContain("hunter2");
                });
    }

    private static List<ConsumerRecord<byte[], byte[]>> letters(ModelDriver model) {
        return SharedSandbox.topics().read(Topic.Kind.DEAD_LETTER).stream()
                .map(ReceivedKafkaRecord::record)
                .filter(letter ->
                        Arrays.equals(letter.key(), model.uuid().value().getBytes(UTF_8)))
                .toList();
    }

    private static String cause(ConsumerRecord<byte[], byte[]> letter) {
        return new String(
                letter.headers().lastHeader("kafka_dlt-exception-message").value(), UTF_8);
    }
}
