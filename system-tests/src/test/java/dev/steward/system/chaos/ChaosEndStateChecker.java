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
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Report;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.spec.ModelSecret;
import dev.steward.events.value.ModelName;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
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
        ModelStatus.Status expected = ExpectedModelStatus.of(model);
        check(model.label(), () -> checkReport(model, expected));
        model.latest(MigrationPhaseChanged.class)
                .ifPresent(last -> check("migration of " + model.name(), () -> checkMigration(model, last)));
        if (expected != ModelStatus.Status.REMOVED) {
            model.applications()
                    .forEach(application -> check(application.label(), () -> checkReport(application, expected)));
            check("guard rails of " + model.name(), () -> checkGuardRails(model));
        }
        check("namespace " + model.name(), () -> checkNamespace(model, expected));
    }

    private void check(String subject, Runnable assertions) {
        try {
            assertions.run();
        } catch (AssertionError e) {
            findings.add(new ChaosFinding(ChaosFinding.Check.EFFECT, subject, e.getMessage()));
        }
    }

    private static void checkReport(ModelProjection model, ModelStatus.Status expected) {
        Stream.of(
                        model.latest(ModelCreated.class),
                        model.latest(ModelStateChanged.class),
                        model.latest(ModelRestored.class)
                                .map(Event.class::cast)
                                .or(() -> model.latest(ModelDying.class)))
                .<Event>flatMap(Optional::stream)
                .forEach(event -> reportOn(event, model.status()));
        ModelStatus report = model.status().orElseThrow();
        assertThat(report).returns(expected, ModelStatus::status).returns(null, ModelStatus::reason);
        assertThat(report.warnings().stream().anyMatch(warning -> Reason.RESTORE_TOO_LATE.matches(warning.reason())))
                .as("whether it says that the restore came too late")
                .isEqualTo(ExpectedModelStatus.isRestoredTooLate(model));
        if (expected == ModelStatus.Status.RETIRED) {
            assertThat(report.deadline())
                    .isEqualTo(model.latest(ModelDying.class).orElseThrow().notBefore());
        }
    }

    private void checkGuardRails(ModelProjection model) {
        GuardRails stated = model.latest(ModelCreated.class).orElseThrow().guardRails();
        var view = new ModelKubernetesObjectReader(kubernetes, new ModelName(model.name()));
        assertThat(view.namespace().map(namespace -> namespace.getMetadata().getLabels()))
                .hasValueSatisfying(labels -> assertThat(labels.entrySet())
                        .containsAll(stated.labels().entrySet()));
        assertThat(view.names(NetworkPolicy.class)).contains("steward-isolation");
        assertThat(view.names(ResourceQuota.class)).hasSize(stated.quota().isEmpty() ? 0 : 1);
        assertThat(view.names(Secret.class))
                .containsAll(stated.secrets().stream().map(ModelSecret::name).toList());
    }

    private static void checkMigration(ModelProjection model, MigrationPhaseChanged last) {
        assertThat(reportOn(last, model.latest(MigrationStatus.class)))
                .returns(last.phase(), MigrationStatus::phase)
                .returns(last.phase().running(), MigrationStatus::locked)
                .returns(MigrationStatus.Outcome.SUCCEEDED, MigrationStatus::outcome);
    }

    private static void checkReport(ApplicationProjection application, ModelStatus.Status model) {
        ApplicationStatus last = reportOn(application.lastRequest().orElseThrow(), application.status());
        if (application.desired().isEmpty()) {
            assertThat(last.status()).isEqualTo(ApplicationStatus.Status.REMOVED);
            return;
        }
        if (model == ModelStatus.Status.AVAILABLE) {
            assertThat(last)
                    .returns(ApplicationStatus.Status.ACTIVE, ApplicationStatus::status)
                    .returns(application.wantedScale(), ApplicationStatus::readyUnits);
        } else if (model != ModelStatus.Status.PAUSED) {
            assertThat(last.status()).isEqualTo(ApplicationStatus.Status.SUSPENDED);
        }
        assertThat(application.timeline().stream()
                        .flatMap(moment -> moment.message() instanceof ApplicationStatus report
                                ? Stream.ofNullable(report.passwordHash())
                                : Stream.empty())
                        .distinct())
                .as("its passwords")
                .hasSizeBetween(model == ModelStatus.Status.AVAILABLE ? 1 : 0, 1);
    }

    private static void checkReport(JujuControllerProjection controller) {
        Event last = controller.lastRequest().orElseThrow();
        assertThat(reportOn(last, controller.status()).status())
                .isEqualTo(
                        last instanceof ExternalControllerAdded
                                ? ExternalControllerStatus.Status.CONNECTED
                                : ExternalControllerStatus.Status.REMOVED);
    }

    private void checkNamespace(ModelProjection model, ModelStatus.Status expected) {
        var view = new ModelKubernetesObjectReader(kubernetes, new ModelName(model.name()));
        if (expected == ModelStatus.Status.REMOVED) {
            assertThat(view.namespace().filter(_ -> !model.name().equals(PasswordAndVolumeRecorder.FOREIGN_NAMESPACE)))
                    .isEmpty();
            return;
        }
        if (expected == ModelStatus.Status.PAUSED) {
            // What a paused model has depends on when the pause came. The audit log shows that nothing has changed
            // since.
            return;
        }
        if (expected != ModelStatus.Status.AVAILABLE) {
            assertThat(view.names(Pod.class)).isEmpty();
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
