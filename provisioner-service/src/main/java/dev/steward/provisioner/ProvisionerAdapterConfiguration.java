package dev.steward.provisioner;

import dev.steward.provisioner.application.ApplicationEntity;
import dev.steward.provisioner.application.ApplicationRepository;
import dev.steward.provisioner.cache.WatchEventRouter;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.provisioner.model.ModelEntity;
import dev.steward.provisioner.model.ModelRepository;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.settings.ServiceName;
import dev.steward.runtime.store.BatchingEntityReader;
import dev.steward.runtime.store.EntityReader;
import dev.steward.runtime.work.NonBlockingReconcileTrigger;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.random.RandomGenerator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Gives the event handler and the reconcilers those of their ports that are not components themselves. */
@Configuration(proxyBeanMethods = false)
class ProvisionerAdapterConfiguration {
    @Bean
    ProvisionerEventHandler eventHandler(
            ModelRepository models, ApplicationRepository applications, Clock clock, RuntimeProperties properties) {
        return new ProvisionerEventHandler(models, applications, clock, properties.isDeployed(ServiceName.UNDERTAKER));
    }

    @Bean
    WatchEventRouter watchEventRouter(
            ClusterCache cache,
            ModelRepository models,
            ApplicationRepository applications,
            NonBlockingReconcileTrigger wakes) {
        return new WatchEventRouter(cache, models, applications, wakes::offer);
    }

    @Bean
    EntityReader<ModelEntity> modelRows(ModelRepository models) {
        return new BatchingEntityReader<>(models);
    }

    @Bean
    EntityReader<ApplicationEntity> applicationRows(ApplicationRepository applications) {
        return new BatchingEntityReader<>(applications);
    }

    /** Agents' passwords and generated Secrets come from this generator, so it must be a secure one. */
    @Bean
    RandomGenerator random() {
        return new SecureRandom();
    }
}
