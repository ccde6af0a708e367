package dev.steward.minion.selfrun;

import dev.steward.client.KafkaConnection;
import dev.steward.events.SafeText;
import dev.steward.events.Topic;
import dev.steward.juju.JujuClient;
import dev.steward.juju.JujuConnectionLimits;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.topics.TopicAdmin;
import java.time.Clock;
import java.util.HashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.kafka.autoconfigure.DefaultKafkaProducerFactoryCustomizer;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.KafkaTemplate;

/** The Spring application of a self-run agent. It needs Kafka, but neither a database nor Kubernetes. */
@EnableAutoConfiguration
@EnableConfigurationProperties(RuntimeProperties.class)
@Import({BackgroundWorkerRegistry.class, TopicAdmin.class})
final class SelfRunAgentApplication {
    private static final Logger log = LoggerFactory.getLogger(SelfRunAgentApplication.class);

    static void run(AgentDataDir dataDir, WorkloadStopResumeCommands commands, String bootstrap) {
        JujuLogLevels levels = JujuLogLevels.of(dataDir.conf().logging());
        var defaults = new HashMap<String, Object>(levels.settings());
        defaults.put("spring.config.name", "steward-agent");
        var application = new SpringApplication(SelfRunAgentApplication.class);
        application.setDefaultProperties(defaults);
        application.addInitializers((ApplicationContextInitializer<GenericApplicationContext>) context -> {
            context.registerBean(AgentDataDir.class, () -> dataDir);
            context.registerBean(WorkloadStopResumeCommands.class, () -> commands);
        });
        application.run("--steward.kafka.bootstrap=" + bootstrap);
        levels.ignored()
                .forEach(entry -> log.warn("Ignoring {} in loggingconfig: it names no level", SafeText.quoted(entry)));
    }

    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }

    @Bean
    JujuClient juju() {
        return JujuClient.create(JujuConnectionLimits.DEFAULT);
    }

    @Bean
    MigrationEventReader eventReader(
            AgentDataDir dataDir, TopicAdmin topics, ConsumerFactory<?, ?> consumers, RuntimeProperties properties) {
        var connection = new KafkaConnection(
                consumers.getConfigurationProperties(),
                properties.topics().prefix(),
                MigrationEventReader.IDLE_TIMEOUT);
        return new MigrationEventReader(dataDir.conf().model(), topics, connection);
    }

    /** A stop does not wait for a send, because the state file keeps each answer until Kafka has stored it. */
    @Bean
    DefaultKafkaProducerFactoryCustomizer closeProducerAtOnce() {
        return producers -> producers.setPhysicalCloseTimeout(0);
    }

    @Bean
    AgentAnswerPublisher publisher(TopicAdmin topics, KafkaTemplate<byte[], byte[]> kafka) {
        // The worker loop already logs a failed send.
        kafka.setProducerListener(null);
        return new AgentAnswerPublisher(kafka, topics.name(Topic.MIGRATION_REPORTS));
    }

    @Bean("runtime")
    MigrationAgentLoopRunner lifecycle(
            AgentDataDir dataDir,
            WorkloadStopResumeCommands commands,
            JujuClient juju,
            MigrationEventReader eventReader,
            AgentAnswerPublisher publisher,
            BackgroundWorkerRegistry workers,
            Clock clock) {
        return new MigrationAgentLoopRunner(
                eventReader,
                new MigrationAgentReconciler(
                        dataDir, commands, new AgentConfLogin(juju, dataDir.confFiles()), publisher, clock),
                workers);
    }

    @Bean
    MigrationAgentActuatorEndpoint endpoint(BackgroundWorkerRegistry workers, AgentDataDir dataDir) {
        return new MigrationAgentActuatorEndpoint(workers, dataDir);
    }
}
