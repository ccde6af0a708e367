package dev.steward.minion.migration.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.Phase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The JSON here is what released versions have stored. It must never be changed to suit the code. */
class StoredMigrationFormatTest {
    @Test
    void aStoredWantedColumnLoadsUnchanged() throws IOException {
        DesiredMigration desired = load(DesiredMigration.class, """
                {
                  "created": {
                    "modelUuid": "3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10", "version": 1, "name": "shop",
                    "isSystem": false
                  },
                  "released": true,
                  "latest": {
                    "modelUuid": "3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10", "version": 6, "migrationId": "m",
                    "phase": "ABORT", "agents": []
                  },
                  "migrations": {
                    "m": {
                      "latest": {
                        "modelUuid": "3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10", "version": 6, "migrationId": "m",
                        "phase": "ABORT", "agents": []
                      },
                      "success": {
                        "modelUuid": "3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10", "version": 5, "migrationId": "m",
                        "phase": "SUCCESS",
                        "target": {
                          "uuid": "00000000-0000-4000-8000-000000000001", "addresses": ["192.0.2.1:17070"],
                          "caCert": "CA_CERT"
                        },
                        "agents": ["application-db"]
                      },
                      "begunAt": 5, "succeededAt": 5, "stoppedAt": 6, "aborted": true
                    }
                  },
                  "life": {
                    "sequence": 7, "modelUuid": "3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10", "destroying": false,
                    "obeyedEpoch": 5
                  },
                  "workloads": {
                    "sequence": 8, "modelUuid": "3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10", "namespace": "ready",
                    "message": "", "applications": ["db"], "agentless": [], "drained": false, "obeyedEpoch": 5,
                    "name": "shop"
                  },
                  "expired": 3,
                  "definitions": {
                    "variants": [{
                      "since": 1,
                      "latest": {
                        "modelUuid": "3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10", "version": 1, "name": "shop",
                        "isSystem": false
                      }
                    }]
                  }
                }
                """);

        assertThat(desired.expiredVersion()).isEqualTo(3);
        assertThat(desired.currentAttempt().orElseThrow().effectiveEvent().phase())
                .isEqualTo(Phase.SUCCESS);
    }

    @Test
    void aStoredProgressColumnLoadsUnchanged() throws IOException {
        MigrationState state = load(MigrationState.class, """
                {
                  "epoch": 5, "migration": "m",
                  "rolls": {
                    "VALIDATION": {
                      "agents": ["application-db", "application-web"],
                      "answers": {"application-db": {"failure": "Unauthorized", "message": "no"}},
                      "setbacks": {"count": 2, "since": "2027-01-04T09:00:00Z"}
                    }
                  },
                  "routes": {
                    "m": {
                      "target": "00000000-0000-4000-8000-000000000001",
                      "redirectedTo": {
                        "uuid": "00000000-0000-4000-8000-000000000002", "addresses": ["192.0.2.2:17070"],
                        "caCert": "CA_CERT"
                      }
                    }
                  }
                }
                """);

        assertThat(state.lockEpoch()).isEqualTo(5);
        assertThat(state.migrationId()).isEqualTo(new MigrationId("m"));
        assertThat(state.phaseResults().get(Phase.VALIDATION).retries().count()).isEqualTo(2);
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
