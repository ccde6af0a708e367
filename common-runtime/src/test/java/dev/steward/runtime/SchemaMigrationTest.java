package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.runtime.support.InProcessServiceReplica;
import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.KafkaTestClient;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;

class SchemaMigrationTest {
    @AutoClose
    private final IsolatedServiceTestEnvironment steward = new IsolatedServiceTestEnvironment();

    @Test
    void replicasThatStartTogetherOnAnEmptyDatabaseAllGetTheirTables() throws InterruptedException {
        InProcessServiceReplica replica = steward.start("a");
        FlywayMigrationStrategy strategy = replica.bean(FlywayMigrationStrategy.class);

        try (var threads = Executors.newCachedThreadPool()) {
            for (int round = 0; round < 2; round++) {
                String schema = "empty" + round;
                Callable<Object> start = Executors.callable(() -> strategy.migrate(Flyway.configure()
                        .configuration(replica.bean(Flyway.class).getConfiguration())
                        .defaultSchema(schema)
                        .load()));

                threads.invokeAll(Collections.nCopies(3, start)).forEach(KafkaTestClient::answer);

                assertThat(steward.database()
                                .sql("SELECT tablename FROM pg_tables WHERE schemaname = ?")
                                .param(schema)
                                .query(String.class)
                                .list())
                        .contains("work", "scale");
            }
        }
    }
}
