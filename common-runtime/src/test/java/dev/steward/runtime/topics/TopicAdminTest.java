package dev.steward.runtime.topics;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Topic;
import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.KafkaTestClient;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TopicAdminTest {
    @AutoClose
    private static final IsolatedServiceTestEnvironment STEWARD = new IsolatedServiceTestEnvironment();

    private static final KafkaTestClient KAFKA = STEWARD.kafka();

    @BeforeAll
    static void anOperatorHasMadeOneTopicBeforeTheServiceStarts() throws Exception {
        KAFKA.create(Topic.MODELS, Map.of("retention.ms", "1000000"));
        STEWARD.start("a", "steward.topics.partitions=2").bean(TopicAdmin.class).create(Set.of(Topic.LOCK));
    }

    @ParameterizedTest
    @EnumSource(names = {"APPLICATIONS", "DEAD_LETTERS"})
    void inputAndDeadLettersNeverExpire(Topic topic) {
        assertThat(configuration(topic))
                .containsEntry("cleanup.policy", "delete")
                .containsEntry("retention.ms", "-1")
                .containsEntry("retention.bytes", "-1");
        assertThat(partitions(topic)).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"APPLICATION_REPORTS", "LOCK"})
    void reportsAndInternalTopicsAreCompactedAfterSevenDays(Topic topic) {
        assertThat(configuration(topic))
                .containsEntry("cleanup.policy", "compact")
                .containsEntry("min.compaction.lag.ms", "604800000");
    }

    @Test
    void anExistingTopicIsLeftAlone() {
        assertThat(configuration(Topic.MODELS)).containsEntry("retention.ms", "1000000");
        assertThat(partitions(Topic.MODELS)).isEqualTo(3);
    }

    @Test
    void aServiceCreatesNoTopicThatItDoesNotUse() {
        assertThat(KafkaTestClient.answer(KAFKA.admin().listTopics().names()))
                .doesNotContain(KAFKA.name(Topic.MIGRATIONS));
    }

    private static Map<String, String> configuration(Topic topic) {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, KAFKA.name(topic));
        Config config = KafkaTestClient.answer(
                KAFKA.admin().describeConfigs(List.of(resource)).values().get(resource));
        return config.entries().stream()
                .filter(entry -> entry.value() != null)
                .collect(toMap(ConfigEntry::name, ConfigEntry::value));
    }

    private static int partitions(Topic topic) {
        String name = KAFKA.name(topic);
        return KafkaTestClient.answer(
                        KAFKA.admin().describeTopics(List.of(name)).allTopicNames())
                .get(name)
                .partitions()
                .size();
    }
}
