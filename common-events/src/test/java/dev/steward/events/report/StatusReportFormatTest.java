package dev.steward.events.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.EventLimits;
import dev.steward.events.MessageType;
import dev.steward.events.SampleEventPayloads;
import dev.steward.events.Topic;
import dev.steward.events.codec.Json;
import dev.steward.events.value.AgentTag;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatusReportFormatTest {
    @Test
    void aRemoteErrorTextIsMadeStorableAndShort() {
        String remote = "a\0b" + (char) 0xD83D + "\n" + "😀".repeat(5000);

        String message = new MigrationStatus.Failure(new AgentTag("machine-0"), remote).message();

        assertThat(message).startsWith("a\uFFFDb\uFFFD\n😀").endsWith("😀...");
        assertThat(message.codePoints().count()).isEqualTo(EventLimits.MESSAGE_LENGTH);
    }

    @Test
    void aReportHasItsListsAndItsMessageEvenWhenEmptyAndItsLanesInOrder() {
        Map<String, Long> observed = new LinkedHashMap<>();
        observed.put("dying", 2L);
        observed.put("created", 1L);

        assertThat(Json.write(new ModelStatus(
                        5,
                        observed,
                        SampleEventPayloads.MODEL,
                        null,
                        ModelStatus.Status.WAITING,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        Map.of(),
                        List.of())))
                .isEqualTo("""
                        {"sequence":5,"observed":{"created":1,"dying":2},"modelUuid":"3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10",\
                        "status":"waiting","message":"","blockers":[],"leftovers":[],"labels":{},"warnings":[]}""");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            MODEL_STATUS, steward.model-reports, 3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10
            APPLICATION_STATUS, steward.application-reports, 3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10/db
            MIGRATION_REPORTED, steward.migration-reports, move-1/QUIESCE/application-db
            MIGRATION_STATUS, steward.migration-reports, 3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10
            EXTERNAL_CONTROLLER_STATUS, steward.external-controller-reports, c41a8f07-52d9-4b6e-a3c8-90e1d7f25b64
            """)
    void eachReportHasItsTopicAndKey(MessageType type, String topic, String key) {
        assertThat(type.topic().nameUnder(Topic.DEFAULT_PREFIX)).isEqualTo(topic);
        assertThat(SampleEventPayloads.envelope(type).data().key()).isEqualTo(key);
    }
}
