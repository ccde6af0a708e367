package dev.steward.provisioner.application.rules;

import static dev.steward.events.value.ModelRunState.SUSPENDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Resume;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Suspend;
import dev.steward.provisioner.kinds.KindHandler;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Carries out the writes of a suspension on a fixture's objects, as Kubernetes would. */
final class SuspensionSteps {
    private SuspensionSteps() {}

    /** Suspends the model, lets the pods go, and checks the report. */
    static ApplicationFixture suspended(ApplicationFixture app) {
        app.report();
        patched(app.modelIs(SUSPENDED));
        app.pods.clear();
        app.statedPods.clear();
        assertThat(TestManifests.rolledOut(app).report().status()).isEqualTo(Status.SUSPENDED);
        return app;
    }

    /** Applies the planned patches that suspend or resume an object, and returns all planned writes. */
    static List<ApplicationWriteAction> patched(ApplicationFixture app) {
        List<ApplicationWriteAction> actions = app.written();
        for (ApplicationWriteAction action : actions) {
            app.live.computeIfPresent(action.object(), (_, live) -> {
                KindHandler kind = ApplicationFixture.KINDS.of(ResourceType.of(live));
                return switch (action) {
                    case Suspend _ -> merged(live, kind.suspendingPatch(live));
                    case Resume resume -> merged(live, kind.resumingPatch(live, resume.replicas()));
                    default -> live;
                };
            });
        }
        return actions;
    }

    static KubernetesObject merged(KubernetesObject live, KubernetesObject patch) {
        KubernetesObject result = live;
        for (var field : patch.json().entrySet()) {
            Object value = field.getValue() instanceof Map<?, ?>
                    ? merged(
                                    new KubernetesObject(live.at(field.getKey()).fields()),
                                    new KubernetesObject(
                                            patch.at(field.getKey()).fields()))
                            .json()
                    : field.getValue();
            result = result.with(value, field.getKey());
        }
        return result;
    }

    /** Returns the {@code managedFields} of an object in which kubectl has set one field. */
    static List<Map<String, Object>> setByKubectl(String... path) {
        String[] members = Stream.of(path).map(name -> "f:" + name).toArray(String[]::new);
        return List.of(Map.of(
                "manager",
                "kubectl",
                "fieldsV1",
                new KubernetesObject(Map.of()).with(Map.of(), members).json()));
    }
}
