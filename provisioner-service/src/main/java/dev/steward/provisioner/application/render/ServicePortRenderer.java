package dev.steward.provisioner.application.render;

import dev.steward.events.spec.Container;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.Port;
import dev.steward.events.spec.Specification;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The ports of the short form's Service: those of the specification, and any others that {@code podTemplate} adds. */
final class ServicePortRenderer {
    /** A Service needs a port. */
    private static final Map<String, Object> PLACEHOLDER =
            Map.of("name", "placeholder", "protocol", "TCP", "port", Port.HIGHEST);

    private ServicePortRenderer() {}

    static List<Map<String, Object>> of(Specification specification, Map<String, Object> podTemplate) {
        var ports = new ArrayList<Map<String, Object>>();
        var numbers = new HashSet<Integer>();
        var taken = new HashSet<String>();
        for (Container container : specification.containers()) {
            for (Port port : container.ports()) {
                taken.add(nameOf(port.protocolOrTcp(), port.port()));
                taken.add(nameOf(port.protocolOrTcp(), port.containerPort()));
                numbers.add(port.containerPort());
                ports.add(port(port.protocolOrTcp(), port.port())
                        .put("name", port.name())
                        .put("targetPort", port.targetPort())
                        .put("nodePort", port.nodePort())
                        .build());
            }
        }
        // A sidecar's port is often for administration, so only a number that the user has stated is opened to the
        // outside.
        var service = specification.service();
        boolean isInternal =
                service == null || service.type() == null || service.type().equals("ClusterIP");
        new JsonView(podTemplate).each("spec", "containers", "ports").forEach(added -> {
            String protocol = added.text("protocol").orElse("TCP");
            int number = (int) added.number(0, "containerPort");
            if (number != 0 && (isInternal || numbers.contains(number)) && taken.add(nameOf(protocol, number))) {
                ports.add(port(protocol, number).build());
            }
        });
        return ports.isEmpty() ? List.of(PLACEHOLDER) : ports;
    }

    private static JsonObjectBuilder port(String protocol, int number) {
        return new JsonObjectBuilder()
                .put("name", nameOf(protocol, number))
                .put("protocol", protocol)
                .put("port", number);
    }

    private static String nameOf(String protocol, int number) {
        return protocol.toLowerCase(Locale.ROOT) + "-" + number;
    }
}
