package dev.steward.system.migration;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.MigrationStatus.Outcome.FAILED;
import static dev.steward.events.report.MigrationStatus.Outcome.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Phase;
import dev.steward.juju.JujuConnectionLimits;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MigrationIT {
    private static final AgentTag AGENT = new AgentTag("application-db");

    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    @AutoClose
    private final StandInController home = StandInController.start();

    @AutoClose
    private final StandInController target = StandInController.start();

    private final ModelDriver model = steward.newModel();
    private final ModelKubernetesObjectReader view = SharedSandbox.view(model);

    @BeforeEach
    void deploy() {
        model.create(home.details());
        model.deploy("db", 1, SampleApplicationSpecs.PLAIN);
        target.addModel(model.uuid(), model.name());
        target.addAgent(model.uuid(), AGENT, model.await("db", ACTIVE).passwordHash());
    }

    @Test
    void whatArrivesUnderTheLockIsAppliedAfterAnAbort() {
        model.enterPhase("1", Phase.QUIESCE, target.details());
        assertThat(model.await(SUCCEEDED).locked()).isTrue();

        model.scale("db", 2);
        model.awaitReason("db", Reason.MIGRATION_LOCK);
        assertThat(view.one(StatefulSet.class, "db").getSpec().getReplicas()).isOne();
        model.enterPhase("1", Phase.ABORT, target.details());

        assertThat(model.await("db", ACTIVE).readyUnits()).isEqualTo(2);
        assertThat(view.pointsAt("db", home.details())).isTrue();
    }

    @Test
    @Tag("slow")
    void aServiceThatIsDownIsNamedAndADestroyWaitsForTheLock() {
        SharedSandbox.sandbox().stop(StewardService.UNDERTAKER, false);
        try {
            model.enterPhase("1", Phase.QUIESCE, target.details());
            var report = model.awaitMigration(
                    "the undertaker", status -> status.waitingFor().equals(List.of("undertaker")));
            assertThat(report.locked()).isFalse();
            model.destroy(ModelStorage.DESTROY);
        } finally {
            SharedSandbox.sandbox().restart(StewardService.UNDERTAKER, false);
        }

        assertThat(model.await(SUCCEEDED).locked()).isTrue();
        assertThat(model.await(ModelStatus.Status.BLOCKED).reason()).isEqualTo(Reason.MIGRATION_LOCK.code());
        assertThat(view.names(Pod.class)).containsExactly("db-0");
        model.enterPhase("1", Phase.ABORTDONE, target.details());
        model.await("db", ApplicationStatus.Status.REMOVED);
    }

    @Test
    void aTargetWithAnotherCertificateFailsValidationAndASecondAttemptStartsAfresh() {
        Controller real = target.details();
        model.enterPhase(
                "1",
                Phase.VALIDATION,
                new Controller(real.uuid(), real.addresses(), home.details().caCert()));
        assertThat(model.await(FAILED).failed()).singleElement().satisfies(failure -> {
            assertThat(failure.agent()).isEqualTo(AGENT);
            assertThat(failure.message()).contains("certificate");
        });
        assertThat(target.logins(model.uuid())).isEmpty();

        model.enterPhase("2", Phase.VALIDATION, real);

        assertThat(model.await(SUCCEEDED).failed()).isEmpty();
        assertThat(target.logins(model.uuid())).containsExactly(AGENT);
    }

    @Test
    void anAbortCancelsALoginThatHangs() {
        var asked = new AtomicBoolean();
        target.intercept((_, _) -> {
            asked.set(true);
            return Optional.empty();
        });
        model.enterPhase("1", Phase.VALIDATION, target.details());
        await().untilTrue(asked);

        model.enterPhase("1", Phase.ABORT, target.details());

        // Without the cancellation, the login would wait twice this long.
        await().atMost(JujuConnectionLimits.DEFAULT.call().dividedBy(2)).until(() -> target.connections() == 0);
        assertThat(model.await(SUCCEEDED).locked()).isFalse();
        assertThat(steward.reportsAbout(model.name())).isEmpty();
    }

    @Test
    void agentsFollowAMigrationWhoseSuccessWasSkippedAndComeBackWithTheNext() {
        model.enterPhase("1", Phase.DONE, target.details());
        model.await(SUCCEEDED);
        assertThat(view.pointsAt("db", target.details())).isTrue();

        // Repeating model.created does not move the agents back.
        model.create(home.details());
        model.deploy("web", 1, SampleApplicationSpecs.PLAIN);
        model.await("web", ACTIVE);
        assertThat(view.pointsAt("web", target.details())).isTrue();

        model.enterPhase("2", Phase.SUCCESS, home.details());
        model.await(SUCCEEDED);
        assertThat(List.of("db", "web")).allMatch(application -> view.pointsAt(application, home.details()));

        Pod old = view.one(Pod.class, "db-0");
        SharedSandbox.kubernetes().resource(old).delete();
        Pod fresh = await().ignoreExceptions()
                .until(
                        () -> view.one(Pod.class, "db-0"),
                        pod -> !pod.getMetadata()
                                .getUid()
                                .equals(old.getMetadata().getUid()));
        // The new pod takes the controller only from that Secret.
        assertThat(fresh.getSpec().toString()).contains("db-application-config").doesNotContain("JUJU_K8S_CONTROLLER");
    }
}
