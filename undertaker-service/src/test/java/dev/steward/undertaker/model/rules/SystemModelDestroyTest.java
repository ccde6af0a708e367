package dev.steward.undertaker.model.rules;

import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.events.value.ModelStorage.RELEASE;
import static dev.steward.undertaker.model.rules.ModelLifecycleFixture.MODEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.undertaker.model.rules.ModelLifecycleState.Stage;
import dev.steward.undertaker.model.rules.ObservedModel.ReclaimOutcome;
import org.junit.jupiter.api.Test;

class SystemModelDestroyTest {
    private final ModelLifecycleFixture system = ModelLifecycleFixture.system()
            .observing(ObservedModelBuilder.active()
                    .boundClaim(ReclaimOutcome.DELETED)
                    .clusterRoles(1));

    @Test
    void aSystemModelWaitsForItsHostedModelsThenForItsApplicationsAndKeepsItsNamespace() {
        system.running("controller").hosting("a", "b").destroy(DESTROY);

        assertThat(system.blockers()).containsExactly("a", "b", "controller");
        assertThat(system.lifeMessage().destroying()).isFalse();
        assertThat(system.hosting().blockers()).containsExactly("provisioner", "controller");
        assertThat(system.lifeMessage().destroying()).isTrue();
        assertThat(system.lifeMessage().storage()).isNull();
        assertThat(system.drained().report().status()).isEqualTo(Status.DEAD);
        assertThat(system.writes()).isEmpty();
        assertThat(system.leftovers()).isEmpty();
    }

    @Test
    void forceMakesItDeadAfterOneTimeoutAndListsWhatItStillHosts() {
        system.hosting("a").force(10, DESTROY);

        assertThat(system.report().deadline()).isEqualTo(ModelLifecycleFixture.START.plusSeconds(10));
        assertThat(system.at(10).report().status()).isEqualTo(Status.DEAD);
        assertThat(system.leftovers()).containsExactly("a");
        assertThat(system.writes()).isEmpty();
        assertThat(system.requeueDelay()).isPresent();
        assertThat(system.hosting().leftovers()).isEmpty();
    }

    @Test
    void aModelThatComesToItsControllerAfterItIsDeadIsListed() {
        assertThat(system.hosting().destroy(RELEASE).drained().report().status())
                .isEqualTo(Status.DEAD);

        assertThat(system.requeueDelay()).isPresent();
        assertThat(system.hosting("late").leftovers()).containsExactly("late");
    }

    @Test
    void itsVolumesAreNotWrittenToEvenIfItsNamespaceIsBeingDeleted() {
        system.hosting("a")
                .destroy(RELEASE)
                .observing(ObservedModelBuilder.terminating().boundClaim(ReclaimOutcome.DELETED));

        assertThat(system.writes()).isEmpty();
    }

    @Test
    void aModelIsHostedUntilItIsRemovedOrReleasedAndASystemModelNever() {
        LatestModelEvents model =
                ModelLifecycleFixture.ordinary().destroy(DESTROY).events();

        assertThat(HostedModel.of(MODEL, model, ModelLifecycleState.INITIAL.advanceTo(Stage.DESTROYING)))
                .isPresent();
        assertThat(HostedModel.of(MODEL, model, ModelLifecycleState.INITIAL.advanceTo(Stage.REMOVED)))
                .isEmpty();
        assertThat(HostedModel.of(MODEL, model.with(new ModelReleased(MODEL, 1)), ModelLifecycleState.INITIAL))
                .isEmpty();
        assertThat(HostedModel.of(MODEL, system.events(), ModelLifecycleState.INITIAL))
                .isEmpty();
    }
}
