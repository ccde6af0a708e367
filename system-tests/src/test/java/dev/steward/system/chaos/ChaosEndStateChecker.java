package dev.steward.system.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.JujuControllerProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.events.Versions;
import dev.steward.events.input.Event;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Report;
import dev.steward.events.value.ModelName;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks that the last reports and the cluster match what the events asked for. */
final class ChaosEndStateChecker {
    private final KubernetesClient kubernetes;
    private final List<ChaosFinding> findings = new ArrayList<>();

    private ChaosEndStateChecker(KubernetesClient kubernetes) {
        this.kubernetes = kubernetes;
    }

    static List<ChaosFinding> missingFrom(ReadModel world, KubernetesClient kubernetes) {
        var effects = new ChaosEndStateChecker(kubernetes);
        world.models().forEach(effects::checkAllOf);
        world.controllers().forEach(controller -> effects.check(controller.label(), () -> checkReport(controller)));
        return effects.findings;
    }

    private void checkAllOf(ModelProjection model) {
        check(model.label(), () -> checkReport(model));
        model.latest(MigrationPhaseChanged.class)
                .ifPresent(last -> check("migration of " + model.name(), () -> checkMigration(model, last)));
        if (!model.isDying()) {
            model.applications().forEach(application -> check(application.label(), () -> checkReport(application)));
        }
        check("namespace " + model.name(), () -> checkNamespace(model));
    }

    private void check(String subject, Runnable assertions) {
        try {
            assertions.run();
        } catch (AssertionError e) {
            findings.add(new ChaosFinding(ChaosFinding.Check.EFFECT, subject, e.getMessage()));
        }
    }

    private static void checkReport(ModelProjection model) {
        Event last = model.isDying()
                ? model.latest(ModelDying.class).orElseThrow()
                : model.latest(ModelCreated.class).orElseThrow();
        assertThat(reportOn(last, model.status()))
                .returns(
                        model.isDying() ? ModelStatus.Status.REMOVED : ModelStatus.Status.AVAILABLE,
                        ModelStatus::status)
                .returns(null, ModelStatus::reason);
    }

    private static void checkMigration(ModelProjection model, MigrationPhaseChanged last) {
        assertThat(reportOn(last, model.latest(MigrationStatus.class)))
                .returns(last.phase(), MigrationStatus::phase)
                .returns(last.phase().running(), MigrationStatus::locked)
                .returns(MigrationStatus.Outcome.SUCCEEDED, MigrationStatus::outcome);
    }

    private static void checkReport(ApplicationProjection application) {
        ApplicationStatus last = reportOn(application.lastRequest().orElseThrow(), application.status());
        if (application.desired().isEmpty()) {
            assertThat(last.status()).isEqualTo(ApplicationStatus.Status.REMOVED);
            return;
        }
        assertThat(last)
                .returns(ApplicationStatus.Status.ACTIVE, ApplicationStatus::status)
                .returns(application.wantedScale(), ApplicationStatus::readyUnits);
        assertThat(application.timeline().stream()
                        .flatMap(moment -> moment.message() instanceof ApplicationStatus report
                                ? Stream.ofNullable(report.passwordHash())
                                : Stream.empty())
                        .distinct())
                .as("its passwords")
                .hasSize(1);
    }

    private static void checkReport(JujuControllerProjection controller) {
        Event last = controller.lastRequest().orElseThrow();
        assertThat(reportOn(last, controller.status()).status())
                .isEqualTo(
                        last instanceof ExternalControllerAdded
                                ? ExternalControllerStatus.Status.CONNECTED
                                : ExternalControllerStatus.Status.REMOVED);
    }

    private void checkNamespace(ModelProjection model) {
        var view = new ModelKubernetesObjectReader(kubernetes, new ModelName(model.name()));
        if (model.isDying()) {
            assertThat(view.namespace().filter(_ -> !model.name().equals(PasswordAndVolumeRecorder.FOREIGN_NAMESPACE)))
                    .isEmpty();
            return;
        }
        List<ApplicationProjection> wanted = model.applications().stream()
                .filter(application -> application.desired().isPresent())
                .toList();
        List<String> names = wanted.stream().map(it -> it.name().value()).toList();
        assertThat(view.names(StatefulSet.class)).containsExactlyInAnyOrderElementsOf(names);
        assertThat(view.names(Pod.class))
                .hasSize(wanted.stream()
                        .mapToInt(ApplicationProjection::wantedScale)
                        .sum());
        model.lastSuccess()
                .map(MigrationPhaseChanged::target)
                .or(() -> model.latest(ModelCreated.class).map(ModelCreated::controller))
                .ifPresent(controller ->
                        assertThat(names).allMatch(name -> view.pointsAt(name, controller), "is at its controller"));
    }

    private static <R extends Report> R reportOn(Event event, Optional<R> report) {
        assertThat(report.map(it -> Versions.observed(it, event)))
                .as("the version that is reported")
                .contains(event.version());
        return report.orElseThrow();
    }
}
