package dev.steward.bench;

import static java.util.Objects.requireNonNull;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.Event;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.Controller;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.juju.StandInController;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A set of models with their applications, which a benchmark deploys, migrates and destroys through Steward. */
final class BenchmarkModelSet {

    final List<ModelCreated> models = new ArrayList<>();
    final List<ApplicationDesired> applications = new ArrayList<>();
    private final StewardUnderTest steward;

    BenchmarkModelSet(
            StewardUnderTest steward,
            String name,
            int modelCount,
            int applicationsEach,
            int scale,
            @Nullable Controller controller) {
        this.steward = steward;
        for (String model : modelNames(name, modelCount)) {
            var uuid = new ModelUuid(UUID.randomUUID().toString());
            models.add(new ModelCreated(uuid, steward.nextVersion(), new ModelName(model), false, controller, null));
            applicationNames(applicationsEach)
                    .forEach(application -> applications.add(desired(uuid, new ApplicationName(application), scale)));
        }
    }

    static List<String> modelNames(String name, int count) {
        return IntStream.range(0, count).mapToObj(number -> name + "-" + number).toList();
    }

    static List<String> applicationNames(int count) {
        return IntStream.range(0, count).mapToObj(number -> "shop" + number).toList();
    }

    void send() {
        steward.send(
                Stream.<Event>concat(models.stream(), applications.stream()).toList());
    }

    void awaitActive() throws InterruptedException, ExecutionException {
        for (ApplicationDesired application : applications) {
            awaitActive(application);
        }
    }

    BenchmarkModelSet deploy() throws InterruptedException, ExecutionException {
        send();
        awaitActive();
        return this;
    }

    /** Changes the first application's pod template, and returns the milliseconds until it is reported active again. */
    double timeOneChange() throws Exception {
        ApplicationDesired first = applications.getFirst();
        ApplicationDesired changed = desired(first.modelUuid(), first.name(), requireNonNull(first.scale()));
        return 1000
                * ParallelBenchmarkTasks.seconds(() -> {
                    steward.send(List.of(changed));
                    awaitActive(changed);
                });
    }

    void registerAgentsWith(StandInController controller) throws InterruptedException, ExecutionException {
        models.forEach(model -> controller.addModel(model.modelUuid(), model.name()));
        for (ApplicationDesired application : applications) {
            controller.addAgent(
                    application.modelUuid(),
                    AgentTag.of(application.name()),
                    requireNonNull(awaitActive(application).passwordHash()));
        }
    }

    /** Migrates all models at once. Each goes on to its next phase as soon as the previous one has succeeded. */
    void migrate(String migration, Controller target, Phase... phases) throws InterruptedException, ExecutionException {
        ParallelBenchmarkTasks.runInParallel(models, models.size(), model -> {
            for (Phase phase : phases) {
                var event = new MigrationPhaseChanged(
                        model.modelUuid(),
                        steward.nextVersion(),
                        new MigrationId(model.name() + ":" + migration),
                        phase,
                        target,
                        List.of());
                steward.send(List.of(event));
                MigrationStatus status = steward.await(
                        MigrationStatus.class, event, report -> report.outcome() != MigrationStatus.Outcome.PENDING);
                ParallelBenchmarkTasks.check(status.outcome() == MigrationStatus.Outcome.SUCCEEDED, status.toString());
            }
        });
    }

    void destroy() throws InterruptedException, ExecutionException {
        List<ModelDying> events = models.stream()
                .map(model -> new ModelDying(
                        model.modelUuid(), steward.nextVersion(), false, null, ModelStorage.DESTROY, null))
                .toList();
        steward.send(events);
        for (ModelDying event : events) {
            steward.await(ModelStatus.class, event, report -> report.status() == ModelStatus.Status.REMOVED);
        }
    }

    private ApplicationStatus awaitActive(ApplicationDesired event) throws InterruptedException, ExecutionException {
        return steward.await(
                ApplicationStatus.class, event, report -> report.status() == ApplicationStatus.Status.ACTIVE);
    }

    private ApplicationDesired desired(ModelUuid model, ApplicationName name, int scale) {
        long version = steward.nextVersion();
        return new ApplicationDesired(
                model,
                name,
                version,
                scale,
                Json.read(
                        "{\"containers\": [{\"name\": \"main\", \"image\": \"example:1\", \"ports\": [80]}], \"restartToken\": \"%d\"}"
                                .formatted(version),
                        Specification.class));
    }
}
