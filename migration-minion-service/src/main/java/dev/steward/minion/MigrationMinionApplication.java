package dev.steward.minion;

import dev.steward.juju.JujuClient;
import dev.steward.juju.JujuConnectionLimits;
import dev.steward.minion.migration.MigrationEntity;
import dev.steward.minion.migration.MigrationRepository;
import dev.steward.minion.migration.rules.DeployedPeerServices;
import dev.steward.minion.selfrun.SelfRunAgentCli;
import dev.steward.runtime.loop.FatalErrors;
import dev.steward.runtime.outbox.Outbox;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.settings.ServiceName;
import dev.steward.runtime.store.BatchingEntityReader;
import dev.steward.runtime.store.EntityReader;
import java.util.Arrays;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Starts the service or, if the first argument is {@code agent}, a self-run agent. */
@SpringBootApplication(proxyBeanMethods = false)
public class MigrationMinionApplication {
    public static void main(String[] args) {
        if (args.length > 0 && args[0].equals("agent")) {
            FatalErrors.watchAllThreads();
            SelfRunAgentCli.start(Arrays.copyOfRange(args, 1, args.length));
        } else {
            SpringApplication.run(MigrationMinionApplication.class, args);
        }
    }

    @Bean
    EntityReader<MigrationEntity> migrationRows(MigrationRepository migrations) {
        return new BatchingEntityReader<>(migrations);
    }

    @Bean
    ExpiredReportDeleter reportRetractor(Outbox outbox) {
        return outbox::retract;
    }

    @Bean
    DeployedPeerServices deployedServices(RuntimeProperties properties) {
        return new DeployedPeerServices(
                properties.isDeployed(ServiceName.PROVISIONER), properties.isDeployed(ServiceName.UNDERTAKER));
    }

    @Bean
    JujuClient juju() {
        return JujuClient.create(JujuConnectionLimits.DEFAULT);
    }
}
