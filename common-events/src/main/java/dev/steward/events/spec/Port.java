package dev.steward.events.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.check.Require;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A port of the application's Service, and the container's port behind it. A plain number stands for a TCP port that is
 * the same on both.
 *
 * @param port The Service's port.
 * @param targetPort The container's port. The default is {@code port}.
 * @param protocol The default is {@code TCP}.
 * @param name The name of both ports, by which a probe or an Ingress may refer to them.
 * @param nodePort The port on each node, for a Service of the type {@code NodePort} or {@code LoadBalancer}.
 */
public record Port(
        int port,
        @Nullable Integer targetPort,
        @Nullable String protocol,
        @Nullable String name,
        @Nullable Integer nodePort) {
    public static final List<String> PROTOCOLS = List.of("TCP", "UDP", "SCTP");
    public static final int HIGHEST = 65535;

    @JsonCreator(mode = JsonCreator.Mode.PROPERTIES)
    public Port {
        if (targetPort != null) {
            Require.range("targetPort", targetPort, 1, HIGHEST);
        }
        if (protocol != null) {
            protocol = Require.oneOf("protocol", protocol, PROTOCOLS);
        }
        if (name != null) {
            NameValidationPattern.PORT_NAME.check("name", name);
        }
        if (nodePort != null) {
            Require.range("nodePort", nodePort, 1, HIGHEST);
        }
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Port of(int port) {
        return new Port(port, null, null, null, null);
    }

    public int containerPort() {
        return requireNonNullElse(targetPort, port);
    }

    public String protocolOrTcp() {
        return requireNonNullElse(protocol, "TCP");
    }

    /** Formats a port number with this port's protocol for a message, as {@code 80} or {@code 53/UDP}. */
    String describe(int number) {
        return protocolOrTcp().equals("TCP") ? String.valueOf(number) : number + "/" + protocol;
    }

    @JsonValue
    Object toJson() {
        var fields = new LinkedHashMap<String, @Nullable Object>();
        fields.put("port", port);
        fields.put("targetPort", targetPort);
        fields.put("protocol", protocol);
        fields.put("name", name);
        fields.put("nodePort", nodePort);
        fields.values().removeIf(value -> value == null);
        return fields.size() == 1 ? port : fields;
    }
}
