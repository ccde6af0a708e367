package dev.steward.undertaker.model.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.value.ModelStorage;
import dev.steward.undertaker.model.rules.ClusterReadRequest.Search;
import org.junit.jupiter.api.Test;

class StuckObjectSearchTest {
    private final ModelLifecycleFixture model = ModelLifecycleFixture.ordinary();

    @Test
    void allKindsAreSearchedOnlyOnceAnApplicationHasOutlastedItsPodsGracePeriod() {
        model.running("db").destroy(ModelStorage.RELEASE).report();

        assertThat(searchAt(4)).isEqualTo(Search.NONE);
        assertThat(searchAt(6)).isEqualTo(Search.UNITS);
        assertThat(searchAt(31)).isEqualTo(Search.UNITS);
        assertThat(searchAt(36)).isEqualTo(Search.ALL_KINDS);
    }

    @Test
    void aFailedReadDoesNotNarrowTheSearch() {
        model.running("db").destroy(null).report();

        model.at(36).clusterUnreachable().report();

        assertThat(searchAt(37)).isEqualTo(Search.ALL_KINDS);
    }

    private Search searchAt(int second) {
        return model.at(second).nextRead().request().search();
    }
}
