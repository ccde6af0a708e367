package dev.steward.updater.controller.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.value.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The JSON here is what released versions have stored. It must never be changed to suit the code. */
class StoredJujuControllerJsonTest {
    @Test
    void aStoredWantedColumnLoadsUnchanged() throws IOException {
        DesiredJujuController desired = load(DesiredJujuController.class, """
                {
                  "added": {
                    "controllerUuid": "00000000-0000-4000-8000-000000000001", "version": 4, "alias": "east",
                    "addresses": ["192.0.2.1:17070"], "caCert": "CA_CERT"
                  },
                  "removed": {"controllerUuid": "00000000-0000-4000-8000-000000000001", "version": 2}
                }
                """);

        assertThat(desired.toWatch()).map(ExternalControllerAdded::version).contains(4L);
    }

    @Test
    void aStoredProgressColumnLoadsUnchanged() throws IOException {
        ControllerState state = load(ControllerState.class, """
                {
                  "version": 4, "status": "unreachable", "reason": "ControllerUnreachable",
                  "message": "refused. It last answered at 2027-01-04T09:00:00Z", "addresses": ["192.0.2.2:17070"],
                  "worked": "192.0.2.1:17070", "lastSuccess": "2027-01-04T09:00:00Z"
                }
                """);

        assertThat(state.connectedAddress()).isEqualTo(new Address("192.0.2.1"));
    }

    /** Reads the JSON, and asserts that writing the value gives the same JSON, so that no field was skipped. */
    private static <T> T load(Class<T> type, String template) throws IOException {
        String json =
                template.replace("\"CA_CERT\"", Json.write(Files.readString(Path.of("src/test/resources/ca.pem"))));
        T value = Json.read(json, type);
        assertThat(Json.read(Json.write(value), JsonNode.class)).isEqualTo(Json.read(json, JsonNode.class));
        return value;
    }
}
