package dev.steward.runtime.intake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Topic;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.KafkaTestClient;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubServiceEventFactory;
import dev.steward.runtime.work.WorkKey;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.Status;
import org.springframework.kafka.test.EmbeddedKafkaKraftBroker;

@Tag("slow")
class RevokedKafkaAccessTest {
    @Test
    void healthNamesTheListenerWhileATopicIsDeniedAndConsumptionResumesByItself() {
        var broker = new EmbeddedKafkaKraftBroker(1, 1);
        broker.brokerProperties(Map.of(
                "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "allow.everyone.if.no.acl.found", "true",
                "group.initial.rebalance.delay.ms", "0",
                "transaction.state.log.replication.factor", "1",
                "transaction.state.log.min.isr", "1",
                "transaction.state.log.num.partitions", "1"));
        // Otherwise it would make itself Spring's broker for every later test in this JVM.
        broker.brokerListProperty("steward.test.authorizing-broker");
        broker.afterPropertiesSet();
        try (var steward = new IsolatedServiceTestEnvironment(broker.getBrokersAsString())) {
            BackgroundWorkerRegistry workers = steward.start("a").bean(BackgroundWorkerRegistry.class);
            var topic = new ResourcePattern(
                    ResourceType.TOPIC, steward.kafka().name(Topic.APPLICATIONS), PatternType.LITERAL);
            var denial = new AclBinding(
                    topic, new AccessControlEntry("User:*", "*", AclOperation.READ, AclPermissionType.DENY));
            var rest = new AclBinding(
                    topic, new AccessControlEntry("User:*", "*", AclOperation.ALL, AclPermissionType.ALLOW));
            KafkaTestClient.answer(
                    steward.kafka().admin().createAcls(List.of(rest, denial)).all());

            Health health = AwaitilityDefaults.eventually()
                    .until(workers::health, it -> !it.getStatus().equals(Status.UP));
            assertThat(health.getDetails()).containsEntry("failing", List.of("listener"));
            WorkKey key = StubServiceEventFactory.newKey();
            steward.kafka().scale(key, 1, 3);
            AwaitilityDefaults.throughout(IsolatedServiceTestEnvironment.LEASE.multipliedBy(2))
                    .until(workers::health, health::equals);
            KafkaTestClient.answer(steward.kafka()
                    .admin()
                    .deleteAcls(List.of(denial.toFilter()))
                    .all());

            steward.kafka().awaitScale(key, 3);
            AwaitilityDefaults.eventually()
                    .until(workers::health, it -> it.getStatus().equals(Status.UP));
        } finally {
            broker.destroy();
        }
    }
}
