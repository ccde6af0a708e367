package dev.steward.sandbox.server;

import static dev.steward.sandbox.host.PortAllocator.LOOPBACK;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.Ports;
import org.testcontainers.core.CreateContainerCmdModifier;

/**
 * Publishes containers' ports on loopback instead of on every interface. Testcontainers loads this class with
 * ServiceLoader, which is the only way to change its own clean-up container too.
 */
public final class LoopbackPortBinder implements CreateContainerCmdModifier {
    @Override
    public CreateContainerCmd modify(CreateContainerCmd command) {
        HostConfig host = command.getHostConfig();
        if (host != null && host.getPortBindings() != null) {
            host.withPortBindings(onLoopback(host.getPortBindings()));
        }
        return command;
    }

    static Ports onLoopback(Ports published) {
        var local = new Ports();
        published.getBindings().forEach((port, bindings) -> {
            for (Ports.Binding binding : bindings) {
                local.bind(port, new Ports.Binding(LOOPBACK, binding.getHostPortSpec()));
            }
        });
        return local;
    }
}
