package dev.steward.provisioner;

import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Mirror;
import dev.steward.kubernetes.Selection;
import dev.steward.provisioner.model.Policy;
import dev.steward.runtime.RuntimeConfiguration;
import dev.steward.runtime.insight.Breakers;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@Import(RuntimeConfiguration.class)
@EnableConfigurationProperties(ProvisionerProperties.class)
public class ProvisionerApplication {
    public static void main(String[] args) {
        SpringApplication.run(ProvisionerApplication.class, args);
    }

    @Bean
    Kubernetes kubernetes(Breakers breakers) {
        Kubernetes kubernetes = Kubernetes.fromEnvironment();
        breakers.watch("cluster", kubernetes.breaker());
        return kubernetes;
    }

    @Bean
    Mirror mirror(Kubernetes kubernetes, ProvisionerProperties properties) {
        return kubernetes.mirror(
                List.of(
                        Selection.managed(Namespace.class),
                        Selection.managed(ServiceAccount.class),
                        Selection.managed(Role.class),
                        Selection.managed(RoleBinding.class),
                        Selection.managed(ClusterRoleBinding.class),
                        Selection.managed(Secret.class),
                        Selection.managed(Service.class),
                        Selection.managed(StatefulSet.class),
                        Selection.managed(Pod.class),
                        Selection.managed(PersistentVolumeClaim.class),
                        Selection.warningsAbout(StatefulSet.class),
                        Selection.warningsAbout(PersistentVolumeClaim.class)),
                properties.relistPeriod());
    }

    @Bean
    MeterBinder cacheAge(Mirror mirror) {
        return meters -> TimeGauge.builder(
                        "steward.provisioner.cache.age", () -> mirror.age().toMillis(), TimeUnit.MILLISECONDS)
                .description("The time since the watches on the cluster were last checked")
                .register(meters);
    }

    @Bean
    Policy policy(ProvisionerProperties properties) {
        return new Policy(properties.trustedModels(), properties.privilegedModels(), properties.trustRole());
    }
}
