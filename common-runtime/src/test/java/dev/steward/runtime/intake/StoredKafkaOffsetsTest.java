package dev.steward.runtime.intake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Topic;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.runtime.support.InProcessServiceReplica;
import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.KafkaTestClient;
import dev.steward.runtime.support.ThreadBlockingGate;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubReconcilerScript;
import dev.steward.runtime.testservice.StubServiceEventFactory;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.WorkKey;
import dev.steward.sandbox.server.SharedServers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.health.contributor.Status;

@Tag("slow")
class StoredKafkaOffsetsTest {
    @AutoClose
    private final IsolatedServiceTestEnvironment steward = new IsolatedServiceTestEnvironment();

    private final KafkaTestClient kafka = steward.kafka();
    private final StubReconcilerScript script = steward.script();
    private final WorkKey key = StubServiceEventFactory.newKey();

    @Test
    void aRestoreMakesReportsBeSentAgainAndAPlainRestartDoesNot() {
        InProcessServiceReplica first = steward.start("a");
        kafka.scale(key, 1, 1);
        kafka.awaitScale(key, 1);
        steward.awaitSettled(key);
        steward.backUp();
        script.onRun(
                key,
                call -> call.replica().equals("a")
                        ? ReconcileOutcome.done().publishing(List.of(StubServiceEventFactory.status(key, 1, 9)))
                        : call.usual());
        first.wake(key);
        kafka.awaitScale(key, 9);
        steward.awaitSettled(key);
        first.close();
        steward.restore();
        steward.execute("UPDATE leader SET lease_until = now() - interval '1 hour'");

        for (String replica : List.of("b", "c")) {
            try (InProcessServiceReplica next = steward.start(replica)) {
                next.wake(key);
                steward.awaitSettled(key);
            }
        }

        assertThat(kafka.reports(key)).map(ApplicationStatus::scale).containsExactly(1, 9, 1);
    }

    @Test
    void afterARestoreIntakeResumesAtTheRestoredOffsetsAndSequencesStillRise() {
        InProcessServiceReplica first = steward.start("a");
        kafka.scale(key, 1, 1);
        kafka.awaitScale(key, 1);
        steward.awaitSettled(key);
        steward.backUp();
        for (int version = 2; version <= 3; version++) {
            kafka.scale(key, version, version);
            kafka.awaitScale(key, version);
        }
        steward.awaitSettled(key);
        first.close();
        steward.restore();
        List<Long> readAgain = new CopyOnWriteArrayList<>();
        script.onStore(key, event -> readAgain.add(event.version()));

        steward.start("b");
        steward.awaitSettled(key);

        assertThat(readAgain).containsExactly(2L, 3L);
        assertThat(kafka.reports(key)).map(ApplicationStatus::scale).containsExactly(1, 2, 3, 3);
        assertThat(kafka.reports(key))
                .map(ApplicationStatus::sequence)
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void aRecreatedTopicIsReadFromItsBeginningEvenOnceItIsLongerThanTheOldOne() {
        steward.start("a");
        kafka.scale(key, 1, 1);
        kafka.awaitScale(key, 1);
        // While the consumer is held up, it cannot see the topic go.
        var gate = new ThreadBlockingGate();
        script.onStore(key, _ -> gate.passUninterruptibly());
        kafka.scale(key, 2, 2);
        gate.awaitWaiting(1);
        List<WorkKey> keys =
                Stream.generate(StubServiceEventFactory::newKey).limit(4).toList();

        kafka.recreate(Topic.APPLICATIONS);
        keys.forEach(fresh -> kafka.scale(fresh, 1, 3));
        gate.open();

        assertThat(keys)
                .allSatisfy(fresh -> assertThat(kafka.awaitScale(fresh, 3)).hasSize(1));
    }

    @Test
    void noKeyRunsUntilIntakeHasCaughtUp() {
        InProcessServiceReplica first = steward.start("a");
        kafka.scale(key, 1, 0);
        kafka.awaitScale(key, 0);
        first.close();
        steward.execute("INSERT INTO work (subject, item) VALUES ('%s', 'db')".formatted(key.subject()));
        var gate = new ThreadBlockingGate();
        script.onStore(key, _ -> gate.passUninterruptibly());
        kafka.scale(key, 2, 5);

        InProcessServiceReplica second = steward.launch("b");
        gate.awaitWaiting(1);

        AwaitilityDefaults.throughout(Duration.ofSeconds(1))
                .until(() -> script.calls(key).size() == 1);
        assertThat(second.health().getStatus()).isEqualTo(Status.OUT_OF_SERVICE);
        assertThat(second.health().getDetails()).containsEntry("waitingFor", "intake to catch up");
        gate.open();
        assertThat(script.awaitCall(key, 2).scale()).isEqualTo(5);
    }

    @Test
    void catchingUpPassesTransactionMarkersAndAbortedRecords() {
        kafka.create(Topic.APPLICATIONS, Map.of());
        Map<String, Object> settings =
                Map.of("bootstrap.servers", SharedServers.kafka().bootstrap(), "transactional.id", key.subject());
        try (var sender = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            sender.initTransactions();
            sender.beginTransaction();
            KafkaTestClient.answer(sender.send(new ProducerRecord<>(
                    kafka.name(Topic.APPLICATIONS), 0, null, StubServiceEventFactory.scaled(key, 1, 3))));
            sender.commitTransaction();
            sender.beginTransaction();
            KafkaTestClient.answer(sender.send(new ProducerRecord<>(
                    kafka.name(Topic.APPLICATIONS), 0, null, StubServiceEventFactory.scaled(key, 2, 9))));
            sender.abortTransaction();
        }

        steward.start("a");
        steward.awaitSettled(key);

        assertThat(kafka.reports(key)).map(ApplicationStatus::scale).containsExactly(3);
    }
}
