package dev.steward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.MessageType;
import dev.steward.events.report.Report;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LatestReportsTest {
    private final Report model = Examples.report(MessageType.MODEL_STATUS);
    private final Report application = Examples.report(MessageType.APPLICATION_STATUS);
    private final Report migration = Examples.report(MessageType.MIGRATION_STATUS);
    private final Report controller = Examples.report(MessageType.EXTERNAL_CONTROLLER_STATUS);
    private final Report otherModel = Examples.report(Examples.text(MessageType.MODEL_STATUS)
            .replace("3f0c1e52", "ffffffff")
            .replace("\"shop\"", "\"blog\""));
    private final LatestReports latest = new LatestReports();

    @Test
    void theHighestSequenceStandsWhateverTheOrder() {
        Stream.of(1, 3, 2).map(model::withSequence).forEach(latest::add);

        assertThat(latest.all()).containsExactly(model.withSequence(3));
    }

    @Test
    void eachModelIsListedWithWhatBelongsToItAndControllersComeLast() {
        Stream.of(
                        controller,
                        otherModel,
                        migration,
                        Examples.report(MessageType.MIGRATION_REPORTED),
                        application,
                        model)
                .forEach(latest::add);

        assertThat(latest.all()).containsExactly(model, application, migration, otherModel, controller);
    }

    @Test
    void aModelIsFoundByNameOrByUuid() {
        Stream.of(controller, otherModel, application, model).forEach(latest::add);

        assertThat(latest.ofModel("shop")).containsExactly(model, application);
        assertThat(latest.ofModel("3F0C1E52-7A41-4D0B-9C55-1B2A6D8E9F10")).containsExactly(model, application);
        assertThat(latest.ofModel("db")).isEmpty();
    }
}
