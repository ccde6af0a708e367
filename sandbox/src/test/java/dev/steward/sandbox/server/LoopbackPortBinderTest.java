package dev.steward.sandbox.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.Ports;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.testcontainers.core.CreateContainerCmdModifier;

class LoopbackPortBinderTest {
    @Test
    void aPortPublishedEverywhereIsPublishedOnLoopbackOnly() {
        var api = ExposedPort.tcp(6443);

        Ports local = LoopbackPortBinder.onLoopback(new Ports(api, Ports.Binding.empty()));

        assertThat(local.getBindings().get(api)).containsExactly(Ports.Binding.bindIp("127.0.0.1"));
    }

    @Test
    void isRegisteredAsAServiceForTestcontainers() {
        assertThat(ServiceLoader.load(CreateContainerCmdModifier.class))
                .hasAtLeastOneElementOfType(LoopbackPortBinder.class);
    }
}
