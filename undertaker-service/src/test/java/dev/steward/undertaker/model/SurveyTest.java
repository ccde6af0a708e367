package dev.steward.undertaker.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.value.ModelStorage;
import dev.steward.undertaker.model.Survey.Search;
import org.junit.jupiter.api.Test;

class SurveyTest {
    private final Rounds rounds = Rounds.ordinary();

    @Test
    void allKindsAreSearchedOnlyOnceAnApplicationHasOutlastedItsPodsGracePeriod() {
        rounds.running("db").destroy(ModelStorage.RELEASE).report();

        assertThat(searchAt(4)).isEqualTo(Search.NONE);
        assertThat(searchAt(6)).isEqualTo(Search.UNITS);
        assertThat(searchAt(31)).isEqualTo(Search.UNITS);
        assertThat(searchAt(36)).isEqualTo(Search.ALL_KINDS);
    }

    private Search searchAt(int second) {
        return rounds.at(second).life().survey().search();
    }
}
