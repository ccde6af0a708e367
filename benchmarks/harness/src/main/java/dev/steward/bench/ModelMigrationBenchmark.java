package dev.steward.bench;

import dev.steward.events.codec.Json;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import dev.steward.juju.JujuAgentPassword;
import dev.steward.juju.JujuClient;
import dev.steward.juju.JujuConnectionLimits;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.juju.StandInController;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.function.IntSupplier;

/** Measures migrations of forty models with sixty agents each, back and forth between two stand-in controllers. */
final class ModelMigrationBenchmark {
    static final int AGENTS_EACH = 60;
    private static final int MODELS = 40;
    private static final JujuAgentPassword PASSWORD = new JujuAgentPassword("the-floors-password");

    private record Agent(ModelUuid model, ApplicationName name, Secret secret) {}

    private ModelMigrationBenchmark() {}

    /** Runs the benchmark. Rounds -1 and 0 are the warm-up. */
    static List<BenchmarkMeasurement> run(BenchmarkTestbed testbed) throws Exception {
        List<StandInController> controllers =
                List.of(testbed.register(StandInController.start()), testbed.register(StandInController.start()));
        JujuClient juju = testbed.register(JujuClient.create(JujuConnectionLimits.DEFAULT));
        StewardUnderTest steward = StewardUnderTest.start(
                testbed, 256, StewardService.PROVISIONER, StewardService.UNDERTAKER, StewardService.MIGRATION_MINION);
        BenchmarkModelSet fleet = new BenchmarkModelSet(
                        steward,
                        BenchmarkMeasurement.STEWARD,
                        MODELS,
                        AGENTS_EACH,
                        0,
                        controllers.getLast().details())
                .deploy();
        for (StandInController controller : controllers) {
            fleet.registerAgentsWith(controller);
        }
        List<Agent> agents = floorAgents(testbed.kubernetes(), controllers);
        var measurement = new BenchmarkMeasurement("migrate", "agents/s");
        for (int round = -1; round <= BenchmarkRunner.ROUNDS; round++) {
            StandInController target = controllers.get((round + 1) % 2);
            Controller details = target.details();
            String patch = Json.write(Map.of("data", JujuAgentConfigSecret.controllerData(details)));
            testbed.awaitNoClusterWrites();
            double floorSeconds = ParallelBenchmarkTasks.seconds(() -> {
                ParallelBenchmarkTasks.runInParallel(
                        agents, agent -> juju.validate(details, agent.model(), AgentTag.of(agent.name()), PASSWORD));
                ParallelBenchmarkTasks.runInParallel(
                        agents,
                        agent -> testbed.kubernetes()
                                .resource(agent.secret())
                                .patch(PatchContext.of(PatchType.JSON_MERGE), patch));
            });
            double stewardSeconds = time(testbed, fleet, target, round + 1);
            checkSecrets(testbed, BenchmarkMeasurement.FLOOR, details, agents.size());
            if (round > 0) {
                measurement.add(BenchmarkMeasurement.FLOOR, agents.size() / floorSeconds);
                measurement.add(BenchmarkMeasurement.STEWARD, agents.size() / stewardSeconds);
            }
        }
        return List.of(measurement);
    }

    /**
     * Returns the seconds from QUIESCE to the end of SUCCESS. Checks that each agent has logged in once and has the
     * target in its Secret.
     */
    static double time(BenchmarkTestbed testbed, BenchmarkModelSet fleet, StandInController target, int round)
            throws Exception {
        IntSupplier logins = () -> fleet.models.stream()
                .mapToInt(model -> target.logins(model.modelUuid()).size())
                .sum();
        int before = logins.getAsInt();
        testbed.awaitNoClusterWrites();
        double seconds = ParallelBenchmarkTasks.seconds(
                () -> fleet.migrate("" + round, target.details(), Phase.QUIESCE, Phase.VALIDATION, Phase.SUCCESS));
        ParallelBenchmarkTasks.check(
                logins.getAsInt() - before == fleet.applications.size(), "Not every agent has logged in once");
        checkSecrets(
                testbed,
                fleet.models.getFirst().name().value().replaceFirst("-0$", ""),
                target.details(),
                fleet.applications.size());
        fleet.migrate("" + round, target.details(), Phase.DONE);
        testbed.awaitIdleQueues();
        return seconds;
    }

    private static void checkSecrets(BenchmarkTestbed testbed, String fleet, Controller target, int count) {
        ParallelBenchmarkTasks.check(
                testbed.kubernetes().secrets().inAnyNamespace().list().getItems().stream()
                                .filter(secret ->
                                        secret.getMetadata().getNamespace().startsWith(fleet + "-")
                                                && JujuAgentConfigSecret.pointsAt(secret, target))
                                .count()
                        == count,
                "Not every Secret of " + fleet + " names the target");
    }

    private static List<Agent> floorAgents(KubernetesClient kubernetes, List<StandInController> controllers)
            throws InterruptedException, ExecutionException {
        List<String> models = BenchmarkModelSet.modelNames(BenchmarkMeasurement.FLOOR, MODELS);
        CapturedApplicationManifests.createNamespaces(kubernetes, models);
        var agents = new ArrayList<Agent>();
        for (String model : models) {
            var uuid = new ModelUuid(UUID.randomUUID().toString());
            controllers.forEach(controller -> controller.addModel(uuid, new ModelName(model)));
            for (String application : BenchmarkModelSet.applicationNames(AGENTS_EACH)) {
                var name = new ApplicationName(application);
                controllers.forEach(controller ->
                        controller.addAgent(uuid, AgentTag.of(name), StandInController.passwordHash(PASSWORD.value())));
                agents.add(new Agent(
                        uuid,
                        name,
                        new SecretBuilder()
                                .withNewMetadata()
                                .withName(ResourceNames.configSecret(name))
                                .withNamespace(model)
                                .endMetadata()
                                .withData(JujuAgentConfigSecret.data(
                                        uuid,
                                        name,
                                        PASSWORD.value(),
                                        controllers.getLast().details()))
                                .build()));
            }
        }
        ParallelBenchmarkTasks.runInParallel(
                agents, agent -> kubernetes.resource(agent.secret()).create());
        return agents;
    }
}
