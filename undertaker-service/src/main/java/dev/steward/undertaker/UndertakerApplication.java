package dev.steward.undertaker;

import dev.steward.runtime.intake.IntakeBarrier;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.settings.ServiceName;
import dev.steward.runtime.store.BatchingEntityReader;
import dev.steward.runtime.store.EntityReader;
import dev.steward.undertaker.cluster.ModelCluster;
import dev.steward.undertaker.model.ModelEntity;
import dev.steward.undertaker.model.ModelLifecycleReconciler;
import dev.steward.undertaker.model.ModelRepository;
import dev.steward.undertaker.model.rules.UndertakerSettings;
import java.time.Clock;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(UndertakerProperties.class)
public class UndertakerApplication {
    public static void main(String[] args) {
        SpringApplication.run(UndertakerApplication.class, args);
    }

    @Bean
    EntityReader<ModelEntity> modelRows(ModelRepository models) {
        return new BatchingEntityReader<>(models);
    }

    @Bean
    ModelLifecycleReconciler reconciler(
            ModelRepository models,
            EntityReader<ModelEntity> rows,
            ModelCluster cluster,
            IntakeBarrier intake,
            Clock clock,
            RuntimeProperties runtime,
            UndertakerProperties undertaker) {
        var settings =
                new UndertakerSettings(runtime.isDeployed(ServiceName.PROVISIONER), undertaker.minDestroyDelay());
        return new ModelLifecycleReconciler(models, rows, cluster, intake, clock, settings);
    }
}
