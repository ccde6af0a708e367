package dev.steward.juju;

import dev.steward.events.InvalidEventException;
import dev.steward.events.value.Address;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads the two forms in which a controller lists addresses, without repeats and without what does not parse. */
final class Addresses {
    private Addresses() {}

    /** From a list of {@code host:port} texts. */
    static List<Address> fromTexts(JsonNode texts) {
        return parse(texts.valueStream().map(text -> text.stringValue("")));
    }

    /** From a list of servers, each a list of objects with a host in {@code value} and a {@code port}. */
    static List<Address> fromServers(JsonNode servers) {
        return parse(servers.valueStream().flatMap(JsonNode::valueStream).map(hostPort -> {
            String host = Reply.text(hostPort, "value");
            return (host.contains(":") ? "[" + host + "]" : host) + ":"
                    + hostPort.path("port").intValue(0);
        }));
    }

    private static List<Address> parse(Stream<String> texts) {
        return texts.flatMap(Addresses::parsed).distinct().toList();
    }

    private static Stream<Address> parsed(String text) {
        try {
            return Stream.of(new Address(text));
        } catch (InvalidEventException _) {
            return Stream.empty();
        }
    }
}
