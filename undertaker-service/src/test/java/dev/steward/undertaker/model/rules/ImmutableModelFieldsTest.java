package dev.steward.undertaker.model.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelStorage;
import java.util.List;
import org.junit.jupiter.api.Test;

class ImmutableModelFieldsTest {
    private static final ModelName OTHER = new ModelName("other");

    private final ModelLifecycleFixture model = ModelLifecycleFixture.ordinary();

    @Test
    void aRenameHasNoEffectAndTheReportSaysSo() {
        ModelStatus report = model.send(ImmutableModelFieldsTest::renamed).report();

        assertThat(report.name()).hasToString("shop");
        assertThat(report.observed()).containsEntry("created", 1L);
        assertThat(report.message()).contains("name other", "has no effect, because name is fixed");
    }

    @Test
    void theProvisionersNamespaceDecidesWhichEventStands() {
        model.send(ImmutableModelFieldsTest::renamed)
                .send(next -> new ModelWorkloads(
                        next,
                        ModelLifecycleFixture.MODEL,
                        ModelWorkloads.Namespace.READY,
                        "",
                        List.of(),
                        List.of(),
                        false,
                        0,
                        OTHER,
                        null,
                        null));

        assertThat(model.nextRead().request().namespaces()).containsExactly("other");
        assertThat(model.observing(ObservedModelBuilder.activeAs("other"))
                        .report()
                        .name())
                .isEqualTo(OTHER);
        assertThat(model.report().message()).contains("name shop");
    }

    @Test
    void withoutAProvisionerTheNamespaceThatWasFoundDecides() {
        model.withoutProvisioner().send(ImmutableModelFieldsTest::renamed);

        assertThat(model.nextRead().request().namespaces()).containsExactly("shop", "other");
        assertThat(model.observing(ObservedModelBuilder.activeAs("other"))
                        .report()
                        .name())
                .isEqualTo(OTHER);
    }

    @Test
    void aDestroyLooksUnderEveryNameAndForceListsEachNamespace() {
        model.send(ImmutableModelFieldsTest::renamed).force(0, ModelStorage.DESTROY);

        assertThat(model.nextRead().request().namespaces()).containsExactly("shop", "other");
        assertThat(model.observing(ObservedModelBuilder.terminating().alsoIn("other"))
                        .leftovers())
                .containsExactly("shop", "other");
    }

    private static ModelCreated renamed(long version) {
        return new ModelCreated(ModelLifecycleFixture.MODEL, version, OTHER, false, null, null);
    }
}
