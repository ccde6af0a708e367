package dev.steward.undertaker;

import dev.steward.kubernetes.ClusterClient;
import dev.steward.runtime.RuntimeConfiguration;
import dev.steward.runtime.observability.BreakerMetrics;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@Import(RuntimeConfiguration.class)
public class UndertakerApplication {
    public static void main(String[] args) {
        SpringApplication.run(UndertakerApplication.class, args);
    }

    @Bean
    ClusterClient kubernetes(BreakerMetrics breakers) {
        ClusterClient kubernetes = ClusterClient.fromEnvironment();
        breakers.watch("cluster", kubernetes.breaker());
        return kubernetes;
    }
}
