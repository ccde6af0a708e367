package dev.steward.undertaker.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelStorage;
import java.util.List;
import org.junit.jupiter.api.Test;

class FixedFieldsTest {
    private static final ModelName OTHER = new ModelName("other");

    private final Rounds model = Rounds.ordinary();

    @Test
    void aRenameHasNoEffectAndTheReportSaysSo() {
        ModelStatus report = model.send(FixedFieldsTest::renamed).report();

        assertThat(report.name()).hasToString("shop");
        assertThat(report.observed()).containsEntry("created", 1L);
        assertThat(report.message()).contains("name other", "has no effect, because name is fixed");
    }

    @Test
    void theProvisionersWordDecidesWhichEventStands() {
        model.send(FixedFieldsTest::renamed)
                .send(next -> new ModelWorkloads(
                        next, Rounds.MODEL, ModelWorkloads.Namespace.READY, "", List.of(), List.of(), false, 0, OTHER));

        assertThat(model.life().survey().namespaces()).containsExactly("other");
        assertThat(model.seeing(Seen.activeAs("other")).report().name()).isEqualTo(OTHER);
        assertThat(model.report().message()).contains("name shop");
    }

    @Test
    void withoutAProvisionerTheNamespaceThatWasFoundDecides() {
        model.withoutProvisioner().send(FixedFieldsTest::renamed);

        assertThat(model.life().survey().namespaces()).containsExactly("shop", "other");
        assertThat(model.seeing(Seen.activeAs("other")).report().name()).isEqualTo(OTHER);
    }

    @Test
    void aDestroyLooksUnderEveryNameAndForceListsEachNamespace() {
        model.send(FixedFieldsTest::renamed).force(0, ModelStorage.DESTROY);

        assertThat(model.life().survey().namespaces()).containsExactly("shop", "other");
        assertThat(model.seeing(Seen.terminating().alsoIn("other")).leftovers()).containsExactly("shop", "other");
    }

    private static ModelCreated renamed(long version) {
        return new ModelCreated(Rounds.MODEL, version, OTHER, false, null, null);
    }
}
