package dev.steward.provisioner.model;

import static dev.steward.events.report.Unit.Status.MAINTENANCE;
import static dev.steward.events.report.Unit.Status.RUNNING;
import static dev.steward.events.report.Unit.Status.TERMINATED;
import static dev.steward.events.value.ApplicationStorage.DESTROY;
import static dev.steward.events.value.ApplicationStorage.KEEP;
import static dev.steward.provisioner.model.Given.ALIVE;
import static dev.steward.provisioner.model.Given.MODEL;
import static dev.steward.provisioner.model.Given.after;
import static dev.steward.provisioner.model.Given.desired;
import static dev.steward.provisioner.model.Given.pod;
import static dev.steward.provisioner.model.Given.removed;
import static dev.steward.provisioner.model.Given.seen;
import static dev.steward.provisioner.model.Presence.CURRENT;
import static dev.steward.provisioner.model.Presence.MISSING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ModelDying;
import dev.steward.events.internal.ModelLife;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ModelStorage;
import dev.steward.provisioner.model.Decision.Act;
import dev.steward.provisioner.model.Decision.Advance;
import dev.steward.provisioner.model.Decision.Tell;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProvisioningTest {
    private static final Application ONE_UNIT = after(desired(1, 1));
    private static final Sighting RUNNING_ONE = seen(CURRENT, pod(0, true, RUNNING));

    @Test
    void aDeploymentIsStoredBeforeAnythingIsMade() {
        assertThat(decide(ALIVE, ONE_UNIT, Stage.ABSENT, seen(MISSING))).isEqualTo(new Advance(Stage.DEPLOYED));
        assertThat(decide(ALIVE, ONE_UNIT, Stage.DEPLOYED, seen(MISSING)))
                .isEqualTo(new Act(
                        Stream.of(Part.values()).<Action>map(Action.Put::new).toList()));
    }

    @Test
    void activeMeansExactlyTheWantedPodsReadyAndUpToDate() {
        assertThat(told(ALIVE, ONE_UNIT, RUNNING_ONE).status()).isEqualTo(Status.ACTIVE);
        assertThat(List.of(
                        seen(CURRENT),
                        seen(CURRENT, pod(0, true, MAINTENANCE)),
                        seen(CURRENT, pod(0, false, RUNNING)),
                        seen(CURRENT, pod(1, true, RUNNING)),
                        seen(CURRENT, pod(0, true, RUNNING), pod(1, true, TERMINATED))))
                .allMatch(sighting -> told(ALIVE, ONE_UNIT, sighting).status() == Status.WAITING);
    }

    @Test
    void anUnreadyPodOfAnOldRevisionIsReplaced() {
        assertThat(decide(ALIVE, ONE_UNIT, Stage.DEPLOYED, seen(CURRENT, pod(0, false, Unit.Status.ERROR))))
                .isEqualTo(new Act(List.of(new Action.DeletePod("db-0"))));
    }

    @Test
    void aRemovalThatIsSupersededBeforeItBeginsDeletesNothing() {
        assertThat(told(ALIVE, after(removed(2, DESTROY), desired(3, 1)), RUNNING_ONE)
                        .status())
                .isEqualTo(Status.ACTIVE);
    }

    @Test
    void aRemovalThatHasBegunFinishesBeforeTheNextDeployment() {
        assertThat(decide(ALIVE, after(removed(2, DESTROY), desired(3, 1)), Stage.ERASING, seen(MISSING)))
                .isEqualTo(new Act(List.of(new Action.DeleteClaim("data-db-0"))));
    }

    @Test
    void claimsGoOnlyAfterThePodsAndOnlyWhenTheEventSaysSo() {
        assertThat(decide(ALIVE, after(removed(2, DESTROY)), Stage.ERASING, seen(MISSING, pod(0, true, TERMINATED))))
                .isEqualTo(new Tell(Status.TERMINATING, "ObjectsRemain", "Waiting for these to go: Pod db-0"));
        assertThat(decide(ALIVE, after(removed(2, KEEP)), Stage.REMOVING, seen(MISSING)))
                .isEqualTo(new Advance(Stage.ABSENT));
    }

    @Test
    void aDestroyedModelsClaimsAreLeftToTheUndertaker() {
        Model destroying = ALIVE.with(new ModelLife(1, MODEL, true, ModelStorage.DESTROY, 0), true);

        assertThat(decide(destroying, ONE_UNIT, Stage.DEPLOYED, RUNNING_ONE)).isEqualTo(new Advance(Stage.REMOVING));
    }

    @Test
    void aDyingModelRunsOnUntilTheUndertakerAccepts() {
        Model dying = ALIVE.with(new ModelDying(MODEL, 2, true, null, null, null), true);

        assertThat(told(dying, ONE_UNIT, RUNNING_ONE).status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void objectsThatAppearAfterARemovalAreSwept() {
        assertThat(decide(ALIVE, after(removed(2, KEEP)), Stage.ABSENT, RUNNING_ONE))
                .isEqualTo(new Advance(Stage.REMOVING));
    }

    @Test
    void nothingIsWrittenUnderTheLock() {
        Model locked = ALIVE.with(new ModelLock(1, MODEL, 5, true, null), true);

        assertThat(told(locked, ONE_UNIT, seen(Presence.OUTDATED)).reason()).isEqualTo("MigrationLock");
        assertThat(told(locked, after(removed(2, DESTROY)), RUNNING_ONE).reason())
                .isEqualTo("MigrationLock");
        assertThat(Hosting.wantedBy(locked)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            trust        | true
            statusOnly   | true
            unitTeardown | {"timeout": "1m"}
            podTemplate  | {"spec": {"hostNetwork": true}}
            """)
    void aFieldThatCannotBeCarriedOutIsNamed(String field, String value) {
        Tell verdict = told(ALIVE, after(desired(1, 1, "\"" + field + "\": " + value)), seen(MISSING));

        assertThat(verdict.status()).isEqualTo(Status.BLOCKED);
        assertThat(verdict.message()).endsWith(field);
    }

    @Test
    void anotherApplicationsPasswordIsOutOfReach() {
        var specification = Json.read("""
                {"containers": [{"name": "db", "image": "db:1",
                                 "envFromSecrets": {"P": {"secret": "web-application-config", "key": "k"}}}]}
                """, Specification.class);

        assertThat(told(ALIVE, after(new ApplicationDesired(MODEL, Given.DB, 1, 1, specification)), seen(MISSING))
                        .reason())
                .isEqualTo("SecretForbidden");
    }

    private static Decision decide(Model model, Application application, Stage stage, Sighting seen) {
        return Provisioning.decide(new Request(MODEL, Given.DB, model, application), stage, seen);
    }

    private static Tell told(Model model, Application application, Sighting seen) {
        return (Tell) decide(model, application, Stage.DEPLOYED, seen);
    }
}
