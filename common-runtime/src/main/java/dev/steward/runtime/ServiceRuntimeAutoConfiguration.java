package dev.steward.runtime;

import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.intake.KafkaConsumerConfiguration;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.observability.CircuitBreakerMetrics;
import dev.steward.runtime.observability.ModelMigrationLockTable;
import dev.steward.runtime.observability.QueueAndOutboxMetrics;
import dev.steward.runtime.observability.WorkersEndpoint;
import dev.steward.runtime.outbox.OutboxConfiguration;
import dev.steward.runtime.settings.JdbcUrlSanitizer;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.topics.TopicAdmin;
import dev.steward.runtime.trace.ReconcileTracing;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkQueueConfiguration;
import java.time.Clock;
import org.flywaydb.core.Flyway;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/**
 * Sets up intake, the work queue and the outbox in a service that has one {@link EventHandler} and one {@link
 * Reconciler}.
 */
@AutoConfiguration
@ConditionalOnBean(EventHandler.class)
@Import({
    KafkaConsumerConfiguration.class,
    WorkQueueConfiguration.class,
    OutboxConfiguration.class,
    QueueAndOutboxMetrics.class,
    CircuitBreakerMetrics.class,
    JdbcUrlSanitizer.class,
    ModelMigrationLockTable.class,
    ServiceLifecycle.class,
    TopicAdmin.class,
    ReconcileTracing.class,
    BackgroundWorkerRegistry.class,
    WorkersEndpoint.class
})
@EnableConfigurationProperties(RuntimeProperties.class)
public class ServiceRuntimeAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean
    Clock clock() {
        return Clock.systemUTC();
    }

    /**
     * Migrates the runtime's tables and then the service's. They share a schema, but each has its own Flyway history.
     */
    @Bean
    FlywayMigrationStrategy migrateRuntimeThenService() {
        return service -> {
            Flyway.configure()
                    .configuration(service.getConfiguration())
                    .locations("classpath:db/runtime")
                    .table("flyway_runtime_history")
                    .load()
                    .migrate();
            service.migrate();
        };
    }
}
