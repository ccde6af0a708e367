package dev.steward.provisioner;

import static java.util.stream.Collectors.toSet;

import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ResourceCache;
import dev.steward.provisioner.cache.InformerCacheIndex;
import dev.steward.provisioner.kinds.KindHandlerRegistry;
import dev.steward.provisioner.model.rules.GuardRailSettings;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(ProvisionerProperties.class)
public class ProvisionerApplication {
    public static void main(String[] args) {
        SpringApplication.run(ProvisionerApplication.class, args);
    }

    @Bean
    ResourceCache resourceCache(ClusterClient cluster, ProvisionerProperties properties) {
        return cluster.cache(properties.relistPeriod(), InformerCacheIndex::keysOf);
    }

    @Bean
    MeterBinder cacheAge(ResourceCache cache) {
        return meters -> TimeGauge.builder(
                        "steward.provisioner.cache.age", () -> cache.age().toMillis(), TimeUnit.MILLISECONDS)
                .description("The time since the watches on the cluster were last checked")
                .register(meters);
    }

    @Bean
    KindHandlerRegistry kinds() {
        return KindHandlerClasspathScanner.scan();
    }

    @Bean
    GuardRailSettings guardRailSettings(ProvisionerProperties properties) {
        String source = properties.secretSource();
        return new GuardRailSettings(properties.defaultNetwork(), source.isEmpty() ? null : source);
    }

    @Bean
    OperatorPolicy policy(ProvisionerProperties properties, KindHandlerRegistry kinds) {
        return new OperatorPolicy(
                properties.trustedModels(),
                properties.privilegedModels(),
                properties.trustRole(),
                properties.allowedKinds().stream().map(kinds::qualify).collect(toSet()));
    }
}
