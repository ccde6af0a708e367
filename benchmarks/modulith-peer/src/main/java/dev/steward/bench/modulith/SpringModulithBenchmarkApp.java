package dev.steward.bench.modulith;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication(proxyBeanMethods = false)
public class SpringModulithBenchmarkApp {
    public static void main(String[] args) {
        SpringApplication.run(SpringModulithBenchmarkApp.class, args);
    }
}
