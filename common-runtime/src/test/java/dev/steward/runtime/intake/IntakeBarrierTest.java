package dev.steward.runtime.intake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.Topic;
import dev.steward.runtime.support.InProcessServiceReplica;
import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.KafkaTestClient;
import dev.steward.runtime.testservice.StubServiceEventFactory;
import dev.steward.runtime.work.WorkKey;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class IntakeBarrierTest {
    @AutoClose
    private final IsolatedServiceTestEnvironment steward = new IsolatedServiceTestEnvironment();

    private final KafkaTestClient kafka = steward.kafka();
    private final InProcessServiceReplica replica = steward.start("a");
    private final IntakeBarrier barrier = replica.bean(IntakeBarrier.class);
    private final WorkKey key = StubServiceEventFactory.newKey();

    @Test
    void everyCallerWaitsForAnAcknowledgedEventEvenBehindAnotherSendersOpenTransaction() throws Exception {
        barrier.awaitAcknowledgedEvents();
        try (var other = kafka.beginTransaction()) {
            byte[] unrelated = StubServiceEventFactory.scaled(StubServiceEventFactory.newKey(), 1, 1);
            KafkaTestClient.answer(
                    other.send(new ProducerRecord<>(kafka.name(Topic.APPLICATIONS), 0, null, unrelated)));
            kafka.scale(key, 1, 3);

            List<FutureTask<List<Integer>>> callers =
                    Stream.generate(this::readScalesAfterBarrier).limit(100).toList();

            assertThatThrownBy(() -> callers.getFirst().get(1, TimeUnit.SECONDS))
                    .isInstanceOf(TimeoutException.class);
            other.abortTransaction();
            assertThat(callers).map(KafkaTestClient::answer).containsOnly(List.of(3));
        }
    }

    private FutureTask<List<Integer>> readScalesAfterBarrier() {
        var caller = new FutureTask<List<Integer>>(() -> {
            barrier.awaitAcknowledgedEvents();
            return replica.bean(JdbcClient.class)
                    .sql("SELECT wanted FROM scale")
                    .query(Integer.class)
                    .list();
        });
        Thread.ofVirtual().start(caller);
        return caller;
    }
}
