package dev.steward.bench;

import dev.steward.sandbox.StewardService;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;

/** Measures how fast a hundred models, each with ten applications at scale 0, are created and destroyed. */
final class ProvisionBenchmark {
    private static final int MODELS = 100;
    private static final int APPLICATIONS_EACH = 10;
    private static final String DEFINITION = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: applications.bench.steward.dev}
            spec:
              group: bench.steward.dev
              names: {plural: applications, kind: Application}
              scope: Namespaced
              versions:
              - name: v1
                served: true
                storage: true
                subresources: {status: {}}
                schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
            """;

    private final BenchmarkTestbed testbed;
    private final KubernetesClient kubernetes;
    private final StewardUnderTest steward;
    private final BenchmarkModelSet sample;
    private final CapturedApplicationManifests floor;

    ProvisionBenchmark(BenchmarkTestbed testbed) throws Exception {
        this.testbed = testbed;
        kubernetes = testbed.kubernetes();
        steward = StewardUnderTest.start(testbed, 256, StewardService.PROVISIONER, StewardService.UNDERTAKER);
        sample = new BenchmarkModelSet(steward, "sample", 1, 1, 0, null).deploy();
        floor = templatesFor(BenchmarkMeasurement.FLOOR);
    }

    /** Measures the creation. Round 0 is the warm-up. */
    List<BenchmarkMeasurement> provision() throws Exception {
        kubernetes.resource(DEFINITION).create();
        testbed.awaitNoClusterWrites();
        testbed.launchPeer(
                        "operator-peer",
                        "dev.steward.bench.operator.OperatorSdkBenchmarkApp",
                        Map.of(
                                "BLUEPRINT",
                                String.join(
                                        "\n",
                                        templatesFor(BenchmarkMeasurement.PEER).lines())))
                .awaitReady();
        var measurement = new BenchmarkMeasurement("provision", "applications/s");
        var order = new ArrayList<>(BenchmarkRunner.CONTENDERS);
        for (int round = 0; round <= BenchmarkRunner.ROUNDS; round++) {
            for (String contender : order) {
                String name = contender + round;
                List<String> models = BenchmarkModelSet.modelNames(name, MODELS);
                var fleet = new BenchmarkModelSet(steward, name, MODELS, APPLICATIONS_EACH, 0, null);
                double seconds = timeUntilAllExist(
                        contender,
                        name,
                        switch (contender) {
                            case BenchmarkMeasurement.FLOOR ->
                                () -> floor.create(kubernetes, models, APPLICATIONS_EACH);
                            case BenchmarkMeasurement.PEER -> () -> createCustomResources(models);
                            default -> fleet::send;
                        });
                if (contender.equals(BenchmarkMeasurement.STEWARD)) {
                    fleet.awaitActive();
                }
                testbed.awaitNoClusterWrites();
                checkObjects(contender, name);
                if (round > 0) {
                    measurement.add(contender, MODELS * APPLICATIONS_EACH / seconds);
                }
            }
            // The cluster gets fuller with each run, so the contenders take turns to go first.
            Collections.rotate(order, 1);
        }
        return List.of(measurement);
    }

    List<BenchmarkMeasurement> destroy() throws Exception {
        var measurement = new BenchmarkMeasurement("destroy", "models/s");
        for (int round = 0; round <= BenchmarkRunner.ROUNDS; round++) {
            int count = round == 0 ? MODELS / 2 : MODELS;
            List<String> models = BenchmarkModelSet.modelNames(BenchmarkMeasurement.FLOOR + round, count);
            floor.create(kubernetes, models, APPLICATIONS_EACH);
            testbed.awaitNoClusterWrites();
            double floorSeconds = ParallelBenchmarkTasks.seconds(() -> {
                ParallelBenchmarkTasks.runInParallel(
                        models, model -> kubernetes.namespaces().withName(model).delete());
                for (String model : models) {
                    kubernetes
                            .namespaces()
                            .withName(model)
                            .waitUntilCondition(
                                    Objects::isNull, ParallelBenchmarkTasks.TIMEOUT.toSeconds(), TimeUnit.SECONDS);
                }
            });
            BenchmarkModelSet fleet = new BenchmarkModelSet(
                            steward, BenchmarkMeasurement.STEWARD + round, count, APPLICATIONS_EACH, 0, null)
                    .deploy();
            testbed.awaitNoClusterWrites();
            double stewardSeconds = ParallelBenchmarkTasks.seconds(fleet::destroy);
            ParallelBenchmarkTasks.check(
                    kubernetes.namespaces().list().getItems().stream()
                            .noneMatch(left -> left.getMetadata().getName().matches("(floor|steward).*")),
                    "A namespace is left");
            if (round > 0) {
                measurement.add(BenchmarkMeasurement.FLOOR, count / floorSeconds);
                measurement.add(BenchmarkMeasurement.STEWARD, count / stewardSeconds);
            }
        }
        return List.of(measurement);
    }

    private CapturedApplicationManifests templatesFor(String owner) {
        return CapturedApplicationManifests.copy(
                kubernetes,
                sample.models.getFirst().name(),
                sample.applications.getFirst().name(),
                owner);
    }

    private void createCustomResources(List<String> models) throws InterruptedException, ExecutionException {
        CapturedApplicationManifests.createNamespaces(kubernetes, models);
        var applications = kubernetes.genericKubernetesResources("bench.steward.dev/v1", "Application");
        ParallelBenchmarkTasks.runInParallel(
                CapturedApplicationManifests.modelApplicationPairs(models, APPLICATIONS_EACH), pair -> {
                    var application = new GenericKubernetesResource();
                    application.setApiVersion("bench.steward.dev/v1");
                    application.setKind("Application");
                    application.setMetadata(
                            new ObjectMetaBuilder().withName(pair.getValue()).build());
                    applications
                            .inNamespace(pair.getKey())
                            .resource(application)
                            .create();
                });
    }

    /** Returns the seconds until all StatefulSets exist. Every contender creates an application's StatefulSet last. */
    private double timeUntilAllExist(String owner, String fleet, ParallelBenchmarkTasks.Step start) throws Exception {
        var missing = new CountDownLatch(MODELS * APPLICATIONS_EACH);
        var counter = new ResourceEventHandler<StatefulSet>() {
            @Override
            public void onAdd(StatefulSet set) {
                if (isOf(fleet, set)) {
                    missing.countDown();
                }
            }

            @Override
            public void onUpdate(StatefulSet before, StatefulSet set) {}

            @Override
            public void onDelete(StatefulSet set, boolean missed) {}
        };
        try (var _ = kubernetes
                .resources(StatefulSet.class)
                .inAnyNamespace()
                .withLabel(CapturedApplicationManifests.OWNER, owner)
                .inform(counter)) {
            return ParallelBenchmarkTasks.seconds(() -> {
                start.run();
                ParallelBenchmarkTasks.check(
                        missing.await(ParallelBenchmarkTasks.TIMEOUT.toSeconds(), TimeUnit.SECONDS),
                        owner + " has not made every StatefulSet");
            });
        }
    }

    private void checkObjects(String owner, String fleet) {
        Map.<Class<? extends HasMetadata>, Integer>of(
                        ServiceAccount.class, 1, Role.class, 1, RoleBinding.class, 1, Secret.class, 1, Service.class, 2)
                .forEach((kind, each) -> ParallelBenchmarkTasks.check(
                        kubernetes
                                        .resources(kind)
                                        .inAnyNamespace()
                                        .withLabel(CapturedApplicationManifests.OWNER, owner)
                                        .list()
                                        .getItems()
                                        .stream()
                                        .filter(object -> isOf(fleet, object))
                                        .count()
                                == (long) each * MODELS * APPLICATIONS_EACH,
                        owner + " has not made every " + kind.getSimpleName()));
    }

    private static boolean isOf(String fleet, HasMetadata object) {
        return object.getMetadata().getNamespace().startsWith(fleet + "-");
    }
}
