package dev.steward.minion.selfrun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.Phase;
import dev.steward.minion.migration.rules.MigrationFixture;
import dev.steward.minion.selfrun.rules.MigrationAgentState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class AgentStateFileTest {
    @TempDir
    Path directory;

    /** The JSON is what released versions have stored. It must never be changed to suit the code. */
    @Test
    void aStoredStateFileLoadsAndIsWrittenUnchanged() throws IOException {
        String template = """
                {
                  "format": 1, "model": "3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10",
                  "memory": {
                    "progress": {
                      "epoch": 0, "migration": "m",
                      "rolls": {
                        "SUCCESS": {
                          "agents": ["application-db"], "answers": {"application-db": {"message": ""}}
                        }
                      },
                      "routes": {"m": {"target": "00000000-0000-4000-8000-000000000001"}}
                    },
                    "held": true,
                    "followed": {
                      "migration": "m",
                      "controller": {
                        "uuid": "00000000-0000-4000-8000-000000000001", "addresses": ["192.0.2.1:17070"],
                        "caCert": "CA_CERT"
                      }
                    },
                    "unsent": [{
                      "sequence": 17, "observed": {"migration": 5},
                      "modelUuid": "3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10", "migrationId": "m", "phase": "SUCCESS",
                      "agent": "application-db", "success": true, "message": ""
                    }]
                  }
                }
                """;
        String json = template.replace("\"CA_CERT\"", Json.write(MigrationFixture.TARGET.caCert()));
        Path file = Files.writeString(directory.resolve("steward-agent.json"), json);

        MigrationAgentState state =
                AgentStateFile.open(directory, MigrationFixture.MODEL).state().orElseThrow();

        assertThat(state.lockedDown()).isTrue();
        assertThat(state.appliedMove().migration()).isEqualTo(new MigrationId("m"));
        assertThat(state.migration().hasAnswer(Phase.SUCCESS, MigrationFixture.DB))
                .isTrue();
        assertThat(state.unsent()).hasSize(1);

        Files.delete(file);
        AgentStateFile.open(directory, MigrationFixture.MODEL).store(state);

        assertThat(Json.read(Files.readString(file), JsonNode.class)).isEqualTo(Json.read(json, JsonNode.class));
    }
}
