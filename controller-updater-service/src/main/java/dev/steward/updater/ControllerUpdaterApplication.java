package dev.steward.updater;

import dev.steward.runtime.store.BatchingEntityReader;
import dev.steward.runtime.store.EntityReader;
import dev.steward.updater.controller.ControllerEntity;
import dev.steward.updater.controller.JujuControllerRepository;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication(proxyBeanMethods = false)
public class ControllerUpdaterApplication {
    public static void main(String[] args) {
        SpringApplication.run(ControllerUpdaterApplication.class, args);
    }

    @Bean
    EntityReader<ControllerEntity> controllerRows(JujuControllerRepository controllers) {
        return new BatchingEntityReader<>(controllers);
    }
}
