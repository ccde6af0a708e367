package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.runtime.loop.WorkerRegistry;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class RuntimeAutoConfigurationTest {
    @Test
    void anApplicationWithoutAnEventHandlerGetsNoRuntimeAndNeedsNoDatabase() {
        new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(RuntimeAutoConfiguration.class))
                .run(context -> assertThat(context)
                        .hasNotFailed()
                        .doesNotHaveBean(ServiceLifecycle.class)
                        .doesNotHaveBean(WorkerRegistry.class));
    }
}
