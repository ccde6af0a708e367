package dev.steward.juju;

import dev.steward.events.InvalidEventException;
import dev.steward.events.value.Address;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Parses the two forms in which a controller lists addresses. Duplicates and invalid addresses are dropped. */
final class JujuAddressParser {
    private JujuAddressParser() {}

    /** Parses a list of {@code host:port} strings. */
    static List<Address> fromTexts(JsonNode texts) {
        return parse(texts.valueStream().map(text -> text.stringValue("")));
    }

    /** Parses a list of servers, each of which is a list of objects with a host in {@code value} and a {@code port}. */
    static List<Address> fromServers(JsonNode servers) {
        return parse(servers.valueStream().flatMap(JsonNode::valueStream).map(hostPort -> {
            String host = JujuFacadeReply.text(hostPort, "value");
            return (host.contains(":") ? "[" + host + "]" : host) + ":"
                    + hostPort.path("port").intValue(0);
        }));
    }

    private static List<Address> parse(Stream<String> texts) {
        return texts.flatMap(JujuAddressParser::parsed).distinct().toList();
    }

    private static Stream<Address> parsed(String text) {
        try {
            return Stream.of(new Address(text));
        } catch (InvalidEventException _) {
            return Stream.empty();
        }
    }
}
