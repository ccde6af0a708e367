package dev.steward.kubernetes;

import io.fabric8.kubernetes.client.Config;
import io.github.resilience4j.springboot.bulkhead.autoconfigure.BulkheadAutoConfiguration;
import io.github.resilience4j.springboot.circuitbreaker.autoconfigure.CircuitBreakerAutoConfiguration;
import io.github.resilience4j.springboot.retry.autoconfigure.RetryAutoConfiguration;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** Makes clients with the limits that a service has by default. */
final class TestClusterClients {
    /** The beans are lazy, so that no client is made for the cluster of whoever runs the tests. */
    static final ApplicationContextRunner CONTEXT = new ApplicationContextRunner()
            .withInitializer(
                    context -> context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor()))
            .withConfiguration(AutoConfigurations.of(
                    KubernetesAutoConfiguration.class,
                    BulkheadAutoConfiguration.class,
                    CircuitBreakerAutoConfiguration.class,
                    RetryAutoConfiguration.class));

    private TestClusterClients() {}

    static ClusterClient of(Config config) {
        return of(config, limiter());
    }

    static ClusterClient of(Config config, KubernetesCallLimiter calls) {
        return new ClusterClient(config, () -> config, calls);
    }

    static KubernetesCallLimiter limiter(String... properties) {
        var limiter = new AtomicReference<KubernetesCallLimiter>();
        CONTEXT.withPropertyValues(properties)
                .run(context -> limiter.set(context.getBean(KubernetesCallLimiter.class)));
        return limiter.get();
    }
}
