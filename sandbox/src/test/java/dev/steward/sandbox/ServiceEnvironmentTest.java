package dev.steward.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceEnvironmentTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "STEWARD_DATABASE_URL",
                "SPRING_APPLICATION_JSON",
                "spring.datasource.url",
                "SERVER_ADDRESS",
                "MANAGEMENT_SERVER_PORT",
                "KUBERNETES_MASTER",
                "KUBECONFIG",
                "https_proxy",
                "JAVA_TOOL_OPTIONS"
            })
    void aSettingThatCouldLeadToARealSystemIsDroppedAndTheRestKept(String name) {
        assertThat(ServiceEnvironment.inheritedFrom(Map.of(name, "real", "PATH", "/bin", "AWS_PROFILE", "test")))
                .containsOnlyKeys("PATH", "AWS_PROFILE");
    }
}
