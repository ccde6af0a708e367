package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static dev.steward.events.report.ApplicationStatus.Status.TERMINATING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.UnitDead;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UnitTeardownIT {
    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    private final ModelDriver model = steward.newModel();
    private final ModelKubernetesObjectReader view = SharedSandbox.view(model);

    @Test
    void dyingUnitsKeepTheirPodsUntilAllAreDeadOrWantedAgain() {
        model.create(null);
        model.deploy("db", 12, SampleApplicationSpecs.with("\"unitTeardown\": {\"timeout\": \"1h\"}"));
        model.await("db", ACTIVE);
        List<String> pods = view.uids(Pod.class);

        model.scale("db", 9);
        List<Unit> dying = awaitDying("9, 10, 11");
        answer(dying.getLast());
        awaitDying("9, 10");
        assertThat(view.uids(Pod.class)).isEqualTo(pods);

        model.scale("db", 12);
        assertThat(model.await("db", ACTIVE).units()).hasSize(12).allMatch(unit -> unit.life() == Unit.Life.ALIVE);
        assertThat(view.uids(Pod.class))
                .filteredOn(uid -> !pods.contains(uid))
                .containsExactly(view.one(Pod.class, "db-11").getMetadata().getUid());

        model.scale("db", 9);
        awaitDying("9, 10, 11").forEach(this::answer);
        assertThat(model.await("db", ACTIVE).readyUnits()).isEqualTo(9);
        assertThat(view.names(Pod.class)).hasSize(9).doesNotContain("db-9", "db-10", "db-11");
    }

    @Test
    void aUnitThatNeverAnswersGoesAfterTheTimeoutAlsoOnARemoval() {
        model.create(null);
        model.deploy("db", 1, SampleApplicationSpecs.with("\"unitTeardown\": {\"timeout\": \"10s\"}"));
        model.await("db", ACTIVE);

        model.remove("db", ApplicationStorage.KEEP);

        model.await("db", REMOVED);
        assertThat(view.names(Pod.class)).isEmpty();
        assertThat(steward.reportsAbout(model.uuid() + "/db"))
                .map(ApplicationStatus.class::cast)
                .anyMatch(report -> report.status() == TERMINATING && Reason.UNITS_DYING.matches(report.reason()));
    }

    private List<Unit> awaitDying(String ordinals) {
        return model
                .awaitApplication(
                        "db", "dying " + ordinals, report -> report.message().endsWith("dead of unit " + ordinals))
                .units()
                .stream()
                .filter(unit -> unit.life() == Unit.Life.DYING)
                .toList();
    }

    private void answer(Unit unit) {
        String pod =
                view.one(Pod.class, "db-" + unit.name().ordinal()).getMetadata().getUid();
        steward.platform().send(_ -> new UnitDead(model.uuid(), unit.name(), unit.dyingVersion(), pod));
    }
}
