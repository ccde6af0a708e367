package dev.steward.updater;

import dev.steward.juju.JujuClient;
import dev.steward.runtime.RuntimeConfiguration;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@Import(RuntimeConfiguration.class)
public class ControllerUpdaterApplication {
    public static void main(String[] args) {
        SpringApplication.run(ControllerUpdaterApplication.class, args);
    }

    @Bean
    JujuClient juju() {
        return JujuClient.create(JujuClient.Limits.DEFAULT);
    }
}
