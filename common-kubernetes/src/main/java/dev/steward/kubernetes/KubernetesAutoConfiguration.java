package dev.steward.kubernetes;

import io.github.resilience4j.bulkhead.BulkheadRegistry;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.retry.RetryRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.PropertySource;

/** Provides the {@link ClusterClient}, with the limits that the {@code resilience4j.*} properties set. */
@AutoConfiguration
@PropertySource("classpath:steward-kubernetes.properties")
public class KubernetesAutoConfiguration {
    @Bean
    KubernetesCallLimiter callLimiter(
            BulkheadRegistry bulkheads, CircuitBreakerRegistry breakers, RetryRegistry retries) {
        return new KubernetesCallLimiter("kubernetes", bulkheads, breakers, retries);
    }

    @Bean
    @ConditionalOnMissingBean
    ClusterClient clusterClient(KubernetesCallLimiter calls) {
        return ClusterClient.fromEnvironment(calls);
    }
}
