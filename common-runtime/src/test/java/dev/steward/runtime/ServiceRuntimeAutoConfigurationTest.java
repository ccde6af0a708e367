package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class ServiceRuntimeAutoConfigurationTest {
    @Test
    void anApplicationWithoutAnEventHandlerGetsNoRuntimeAndNeedsNoDatabase() {
        new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(ServiceRuntimeAutoConfiguration.class))
                .run(context -> assertThat(context)
                        .hasNotFailed()
                        .doesNotHaveBean(ServiceLifecycle.class)
                        .doesNotHaveBean(BackgroundWorkerRegistry.class));
    }
}
