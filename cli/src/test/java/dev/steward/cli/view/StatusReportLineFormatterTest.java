package dev.steward.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.cli.ExampleDefinitionFiles;
import dev.steward.events.MessageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatusReportLineFormatterTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MODEL_STATUS | model shop (3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10): destroying; held by offer shop.db; deadline 2027-01-04T09:10:00Z [NotEmpty] - waiting for the offer shop.db
            APPLICATION_STATUS | application 3f0c1e52/db: waiting, 3/2 ready; departing db/2 [UnitsDeparting] - db/2 is tearing down
            MIGRATION_REPORTED | migration 3f0c1e52/move-1: QUIESCE succeeded on application-db
            MIGRATION_STATUS | migration 3f0c1e52/move-1: QUIESCE pending, locked; waiting for machine-0 [AgentsPending] - machine-0 has not reported
            EXTERNAL_CONTROLLER_STATUS | controller west (c41a8f07-52d9-4b6e-a3c8-90e1d7f25b64): connected; at 198.51.100.20:17070, [2001:db8::20]:17070
            """)
    void eachReportReadsAsOneLine(MessageType type, String line) {
        assertThat(StatusReportLineFormatter.of(ExampleDefinitionFiles.report(type)))
                .isEqualTo(line);
    }

    @Test
    void controlCharactersInAReportAreReplaced() {
        String event = ExampleDefinitionFiles.text(MessageType.EXTERNAL_CONTROLLER_STATUS)
                .replace("\"west\"", "\"a\\u001b[2J\\r\\nb\\u009b\\u202e\"");

        assertThat(StatusReportLineFormatter.of(ExampleDefinitionFiles.report(event)))
                .startsWith("controller a\uFFFD[2J b\uFFFD\uFFFD (");
    }

    @Test
    void aLongListIsCounted() {
        String event =
                ExampleDefinitionFiles.text(MessageType.MIGRATION_STATUS).replace("[\"machine-0\"]", "[1,2,3,4,5,6,7]");

        assertThat(StatusReportLineFormatter.of(ExampleDefinitionFiles.report(event)))
                .contains("waiting for 1, 2, 3, 4, 5 and 2 more");
    }
}
