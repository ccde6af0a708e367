package dev.steward.undertaker.model;

import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.events.value.ModelStorage.RELEASE;
import static dev.steward.undertaker.model.Rounds.MODEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.undertaker.model.Sighting.Fate;
import org.junit.jupiter.api.Test;

class SystemModelTest {
    private final Rounds system =
            Rounds.system().seeing(Seen.active().data(Fate.ERASED).roles(1));

    @Test
    void itWaitsForItsHostedModelsThenForEmptinessAndIsNeverTornDown() {
        system.running("controller").hosting("a", "b").destroy(DESTROY);

        assertThat(system.blockers()).containsExactly("a", "b", "controller");
        assertThat(system.word().destroying()).isFalse();
        assertThat(system.hosting().blockers()).containsExactly("provisioner", "controller");
        assertThat(system.word().destroying()).isTrue();
        assertThat(system.word().storage()).isNull();
        assertThat(system.drained().report().status()).isEqualTo(Status.DEAD);
        assertThat(system.writes()).isEmpty();
        assertThat(system.leftovers()).isEmpty();
    }

    @Test
    void forceMakesItDeadAfterOneTimeoutAndListsWhatItStillHosts() {
        system.hosting("a").force(10, DESTROY);

        assertThat(system.report().deadline()).isEqualTo(Rounds.START.plusSeconds(10));
        assertThat(system.at(10).report().status()).isEqualTo(Status.DEAD);
        assertThat(system.leftovers()).containsExactly("a");
        assertThat(system.writes()).isEmpty();
        assertThat(system.nextLook()).isPresent();
        assertThat(system.hosting().leftovers()).isEmpty();
    }

    @Test
    void itsVolumesAreNotWrittenToEvenIfItsNamespaceIsBeingDeleted() {
        system.hosting("a").destroy(RELEASE).seeing(Seen.terminating().data(Fate.ERASED));

        assertThat(system.writes()).isEmpty();
    }

    @Test
    void aModelIsHostedUntilItIsRemovedOrReleasedAndASystemModelNever() {
        Model model = Rounds.ordinary().destroy(DESTROY).life().model();

        assertThat(Hosted.of(MODEL, model, Progress.NONE.reaching(Progress.Stage.DESTROYING)))
                .isPresent();
        assertThat(Hosted.of(MODEL, model, Progress.NONE.reaching(Progress.Stage.REMOVED)))
                .isEmpty();
        assertThat(Hosted.of(MODEL, model.with(new ModelReleased(MODEL, 1)), Progress.NONE))
                .isEmpty();
        assertThat(Hosted.of(MODEL, system.life().model(), Progress.NONE)).isEmpty();
    }
}
