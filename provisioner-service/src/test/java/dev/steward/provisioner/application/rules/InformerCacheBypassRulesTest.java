package dev.steward.provisioner.application.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.provisioner.kinds.Condition;
import org.junit.jupiter.api.Test;

class InformerCacheBypassRulesTest {
    private final ApplicationFixture app = new ApplicationFixture(1);

    @Test
    void deployingRepairingAndReportingActiveUseTheCache() {
        app.emptied().at(ApplicationStage.ABSENT);
        assertThat(needed()).isFalse();

        assertThat(app.actions()).hasSize(7).endsWith(new ApplicationWriteAction.Put(ApplicationFixture.STATEFUL_SET));
        assertThat(needed()).isFalse();

        assertThat(app.applied().pod(0, true, Unit.Status.RUNNING).condition()).isEqualTo(Condition.ACTIVE);
        assertThat(needed()).isFalse();

        app.deleted(ApplicationFixture.SERVICE);
        assertThat(needed()).isFalse();
    }

    @Test
    void theClaimsToEraseAreNeverTakenFromTheCache() {
        app.claim(0, false).send(SampleApplicationEvents.removed(9, ApplicationStorage.DESTROY));
        assertThat(needed()).isTrue();

        assertThat(app.emptied().actions())
                .containsExactly(new ApplicationWriteAction.DeleteClaim(ApplicationFixture.claimRef(0)));
        assertThat(needed()).isTrue();
    }

    @Test
    void aStatefulSetThatCouldTakeClaimsWithItIsNotDeletedFromTheCache() {
        ApplicationFixture withDisk = new ApplicationFixture(1, ApplicationFixture.DISK)
                .send(SampleApplicationEvents.removed(9, ApplicationStorage.KEEP));

        assertThat(withDisk.actions()).contains(new ApplicationWriteAction.Delete(ApplicationFixture.STATEFUL_SET));
        assertThat(needed(withDisk)).isTrue();
    }

    @Test
    void removedIsNotReportedFromTheCacheUnlessItWasBefore() {
        app.send(SampleApplicationEvents.removed(9, ApplicationStorage.KEEP))
                .at(ApplicationStage.REMOVING)
                .emptied();
        assertThat(needed()).isTrue();

        app.next();
        assertThat(needed()).isTrue();

        assertThat(app.report().status()).isEqualTo(Status.REMOVED);
        assertThat(needed()).isFalse();
    }

    @Test
    void theCacheDoesNotDecideWhetherABindingThatWasJustDeletedStillGivesTrust() {
        var trusted = new ApplicationFixture(1, "\"trust\": true");
        assertThat(needed(trusted)).isFalse();

        trusted.want("\"charmFormat\": 1").edit(ApplicationFixture.TRUST, "pending", "metadata", "deletionTimestamp");

        assertThat(trusted.next()).isInstanceOf(ApplicationPlan.Report.class);
        assertThat(needed(trusted)).isTrue();
    }

    private boolean needed() {
        return needed(app);
    }

    private static boolean needed(ApplicationFixture app) {
        return InformerCacheBypassRules.areNeededFor(app.plan(), app.desired(), app.state(), app.observed());
    }
}
