package dev.steward.runtime.topics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Topic;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.test.EmbeddedKafkaKraftBroker;

@Tag("slow")
class TopicReplicationTest {
    @Test
    void onAClusterOfFourBrokersATopicGetsThreeReplicasOfWhichTwoMustBeInSync() throws Exception {
        var brokers = new EmbeddedKafkaKraftBroker(4, 1);
        brokers.brokerListProperty("steward.test.four-brokers");
        brokers.brokerProperty("log.cleaner.dedupe.buffer.size", String.valueOf(2 << 20));
        // Brokers that all stop at once can wait five minutes for each other to take over their partitions.
        brokers.brokerProperty("controlled.shutdown.enable", "false");
        brokers.afterPropertiesSet();
        Map<String, Object> address = Map.of("bootstrap.servers", brokers.getBrokersAsString());
        try (Admin admin = Admin.create(address)) {
            AwaitilityDefaults.eventually()
                    .until(() -> admin.describeCluster().nodes().get().size() == 4);
            RuntimeProperties defaults = new Binder(
                            new MapConfigurationPropertySource(Map.of("steward.service", "undertaker")))
                    .bindOrCreate("steward", RuntimeProperties.class);
            var topics = new TopicAdmin(new KafkaAdmin(address), defaults);
            // A service's start tries again too, as when the controllers elect a new leader during the call.
            AwaitilityDefaults.eventually()
                    .atMost(Duration.ofMinutes(3))
                    .ignoreException(ExecutionException.class)
                    .untilAsserted(() -> topics.create(Set.of(Topic.MODELS)));

            var topic = new ConfigResource(ConfigResource.Type.TOPIC, "steward.models");
            AwaitilityDefaults.eventually().ignoreExceptions().untilAsserted(() -> {
                assertThat(admin.describeTopics(List.of(topic.name()))
                                .allTopicNames()
                                .get()
                                .get(topic.name())
                                .partitions())
                        .hasSize(3)
                        .allMatch(partition -> partition.replicas().size() == 3);
                assertThat(admin.describeConfigs(List.of(topic))
                                .all()
                                .get()
                                .get(topic)
                                .get("min.insync.replicas")
                                .value())
                        .isEqualTo("2");
            });
        } finally {
            brokers.destroy();
        }
    }
}
