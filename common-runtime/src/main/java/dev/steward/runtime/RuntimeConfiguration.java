package dev.steward.runtime;

import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.work.Reconciler;
import java.time.Clock;
import org.flywaydb.core.Flyway;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;

/** Import this into a service that has one {@link EventHandler} and one {@link Reconciler}. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
@EnableConfigurationProperties(RuntimeProperties.class)
public class RuntimeConfiguration {
    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }

    /** The runtime's tables and the service's share a schema, but each has its own line of migrations. */
    @Bean
    FlywayMigrationStrategy runtimeThenService() {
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
