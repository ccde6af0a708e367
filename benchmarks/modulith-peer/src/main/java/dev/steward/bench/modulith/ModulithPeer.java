package dev.steward.bench.modulith;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication(proxyBeanMethods = false)
public class ModulithPeer {
    public static void main(String[] args) {
        SpringApplication.run(ModulithPeer.class, args);
    }
}
