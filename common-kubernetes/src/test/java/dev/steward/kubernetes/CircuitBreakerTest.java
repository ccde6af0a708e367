package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.value.ModelName;
import io.fabric8.kubernetes.client.Config;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

class CircuitBreakerTest {
    @Test
    void anUnreachableClusterGivesTheSameMessageBeforeAndAfterTheBreakerOpens() throws IOException {
        var namespace = new ModelName("prod");
        int port;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        Config nowhere = Config.empty();
        nowhere.setMasterUrl("http://127.0.0.1:" + port);
        try (ClusterClient away = TestClusterClients.of(nowhere)) {
            for (int call = 0; call < 20; call++) {
                assertThatThrownBy(() -> away.namespace(namespace)).hasMessage("Kubernetes does not answer");
            }
            assertThatThrownBy(() -> away.namespace(namespace))
                    .hasMessage("Kubernetes does not answer")
                    .hasCauseInstanceOf(CallNotPermittedException.class);
        }
    }
}
