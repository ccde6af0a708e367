package dev.steward.updater;

import dev.steward.juju.JujuClient;
import dev.steward.runtime.RuntimeConfiguration;
import dev.steward.updater.watch.WatchSettings;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@Import(RuntimeConfiguration.class)
@EnableConfigurationProperties(WatchSettings.class)
public class ControllerUpdaterApplication {
    public static void main(String[] args) {
        SpringApplication.run(ControllerUpdaterApplication.class, args);
    }

    @Bean
    JujuClient juju(WatchSettings settings) {
        return JujuClient.create(settings.limits());
    }
}
