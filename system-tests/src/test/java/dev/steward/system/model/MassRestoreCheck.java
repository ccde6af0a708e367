package dev.steward.system.model;

import static dev.steward.events.value.ModelStorage.DESTROY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Retires many models by mistake, and restores them. */
class MassRestoreCheck {
    private static final int MODELS = 200;

    /** The first models have these scales, and all others have one unit. */
    private static final List<Integer> SCALES = List.of(0, 2, 2, 3, 4);

    /** Someone else scales this many of the last models, to {@link #FOREIGN_SCALE}. */
    private static final int AUTOSCALED = 5;

    private static final int FOREIGN_SCALE = 3;

    @AutoClose
    private final Sandbox sandbox = Sandbox.start(SharedSandbox.options("mass-restore")
            .withServices(Set.of(StewardService.PROVISIONER, StewardService.UNDERTAKER)));

    @AutoClose
    private final EventAndReportClient platform = new EventAndReportClient(sandbox.kafkaBootstrap(), _ -> {});

    private final KubernetesClient kubernetes = sandbox.cluster().client();
    private final List<ModelDriver> models = Stream.generate(() -> new ModelDriver(platform, SharedSandbox.freshName()))
            .limit(MODELS)
            .toList();

    @Test
    void everyClaimSecretAndReplicaCountIsAsBefore() {
        deployAll();
        List<ModelContents> before = readContents();
        for (int i = 0; i < MODELS; i++) {
            assertThat(before.get(i).claims()).hasSize(units(i));
            assertThat(before.get(i).readyPods()).hasSize(units(i));
            assertThat(before.get(i).secrets()).containsKeys("login", "db-application-config");
        }

        Instant began = Instant.now();
        models.forEach(model -> model.retire(began.plus(Duration.ofDays(30)), DESTROY));
        models.forEach(model -> model.await(ModelStatus.Status.RETIRED));
        Duration retiring = Duration.between(began, Instant.now());
        assertThat(kubernetes.pods().inAnyNamespace().list().getItems()).isEmpty();
        models.forEach(model -> model.await("db", ApplicationStatus.Status.SUSPENDED));

        Instant noticed = Instant.now();
        models.forEach(ModelDriver::restore);
        models.forEach(model -> model.await(ModelStatus.Status.AVAILABLE));
        models.forEach(model -> model.await("db", ApplicationStatus.Status.ACTIVE));
        System.out.printf(
                "%d models were retired in %d ms, and restored in %d ms%n",
                MODELS,
                retiring.toMillis(),
                Duration.between(noticed, Instant.now()).toMillis());

        assertThat(readContents()).containsExactlyElementsOf(before);
    }

    private void deployAll() {
        for (int i = 0; i < MODELS; i++) {
            ModelDriver model = models.get(i);
            model.createWith("{\"secrets\": [{\"name\": \"login\", \"generate\": [\"password\"]}]}");
            if (isAutoscaled(i)) {
                model.deploy(
                        "db", 1, SampleApplicationSpecs.WITH_STORAGE.replaceFirst("\\{", "{\"autoscaled\": true, "));
            } else {
                model.deploy("db", units(i), SampleApplicationSpecs.WITH_STORAGE);
            }
        }
        models.forEach(model -> model.await("db", ApplicationStatus.Status.ACTIVE));
        for (ModelDriver model : models.subList(MODELS - AUTOSCALED, MODELS)) {
            kubernetes
                    .apps()
                    .statefulSets()
                    .inNamespace(model.name().value())
                    .withName("db")
                    .scale(FOREIGN_SCALE);
            model.awaitApplication("db", "the foreign scale", it -> it.readyUnits() == FOREIGN_SCALE);
        }
    }

    private static boolean isAutoscaled(int model) {
        return model >= MODELS - AUTOSCALED;
    }

    private static int units(int model) {
        if (isAutoscaled(model)) {
            return FOREIGN_SCALE;
        }
        return model < SCALES.size() ? SCALES.get(model) : 1;
    }

    private List<ModelContents> readContents() {
        return models.parallelStream()
                .map(model -> ModelContents.read(new ModelKubernetesObjectReader(kubernetes, model.name())))
                .toList();
    }
}
