package dev.steward.client.readmodel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReadModelTest {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");

    private final ReadModel readModel = new ReadModel(3);

    @Test
    void theNewestReportIsDatedFromTheFirstWithTheSameStatusAndReason() {
        report(1, "NoNamespace");
        report(2, "ClusterUnreachable");
        report(4, "ClusterUnreachable");
        report(3, "NoNamespace");

        ModelProjection model = new NameLookup(readModel).model("SHOP");
        assertThat(model.status().orElseThrow().sequence()).isEqualTo(4);
        assertThat(model.since(model.status().orElseThrow())).isEqualTo(Instant.ofEpochSecond(2));
        assertThat(model.timeline()).map(timed -> timed.time().getEpochSecond()).containsExactly(2L, 3L, 4L);
    }

    @Test
    void aDefinitionThatRenamesAModelHasNoEffect() {
        readModel.add(new TimestampedEventPayload(
                Instant.EPOCH, new ModelCreated(MODEL, 1, new ModelName("shop"), false, null, null)));
        readModel.add(new TimestampedEventPayload(
                Instant.EPOCH, new ModelCreated(MODEL, 2, new ModelName("other"), false, null, null)));

        assertThat(readModel.model(MODEL).name()).isEqualTo("shop");
    }

    @Test
    void theNameWithTheLowerVersionWinsUntilAReportGivesTheOther() {
        readModel.add(new TimestampedEventPayload(
                Instant.EPOCH, new ModelCreated(MODEL, 2, new ModelName("shop"), false, null, null)));
        readModel.add(new TimestampedEventPayload(
                Instant.EPOCH, new ModelCreated(MODEL, 1, new ModelName("other"), false, null, null)));
        assertThat(readModel.model(MODEL).name()).isEqualTo("other");

        report(1, "NoNamespace");

        assertThat(readModel
                        .model(MODEL)
                        .latest(ModelCreated.class)
                        .orElseThrow()
                        .version())
                .isEqualTo(2);
    }

    private void report(long sequence, String reason) {
        readModel.add(new TimestampedEventPayload(
                Instant.ofEpochSecond(sequence),
                new ModelStatus(
                        sequence,
                        Map.of(),
                        MODEL,
                        new ModelName("shop"),
                        ModelStatus.Status.WAITING,
                        reason,
                        "",
                        List.of(),
                        List.of(),
                        null,
                        null,
                        Map.of(),
                        List.of())));
    }
}
