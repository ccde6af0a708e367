package dev.steward.minion;

import dev.steward.juju.JujuClient;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.runtime.RuntimeConfiguration;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@Import(RuntimeConfiguration.class)
public class MigrationMinionApplication {
    public static void main(String[] args) {
        SpringApplication.run(MigrationMinionApplication.class, args);
    }

    @Bean
    Kubernetes kubernetes() {
        return Kubernetes.fromEnvironment();
    }

    @Bean
    JujuClient juju() {
        return JujuClient.create(JujuClient.Limits.DEFAULT);
    }
}
