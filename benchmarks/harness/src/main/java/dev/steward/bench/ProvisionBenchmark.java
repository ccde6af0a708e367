package dev.steward.bench;

import dev.steward.sandbox.SuiteService;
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

    private final Testbed testbed;
    private final KubernetesClient kubernetes;
    private final Steward steward;
    private final Fleet sample;
    private final Blueprint floor;

    ProvisionBenchmark(Testbed testbed) throws Exception {
        this.testbed = testbed;
        kubernetes = testbed.kubernetes();
        steward = Steward.start(testbed, 256, SuiteService.PROVISIONER, SuiteService.UNDERTAKER);
        sample = new Fleet(steward, "sample", 1, 1, 0, null).deploy();
        floor = blueprint(Figure.FLOOR);
    }

    /** Measures the creation. Round 0 is the warm-up. */
    List<Figure> provision() throws Exception {
        kubernetes.resource(DEFINITION).create();
        testbed.awaitQuiet();
        testbed.launchPeer(
                        "operator-peer",
                        "dev.steward.bench.operator.OperatorPeer",
                        Map.of(
                                "BLUEPRINT",
                                String.join("\n", blueprint(Figure.PEER).lines())))
                .ready();
        var figure = new Figure("provision", "applications/s");
        var order = new ArrayList<>(Bench.CONTENDERS);
        for (int round = 0; round <= Bench.ROUNDS; round++) {
            for (String contender : order) {
                String name = contender + round;
                List<String> models = Fleet.modelNames(name, MODELS);
                var fleet = new Fleet(steward, name, MODELS, APPLICATIONS_EACH, 0, null);
                double seconds = timeUntilAllExist(
                        contender,
                        name,
                        switch (contender) {
                            case Figure.FLOOR -> () -> floor.create(kubernetes, models, APPLICATIONS_EACH);
                            case Figure.PEER -> () -> askTheOperator(models);
                            default -> fleet::send;
                        });
                if (contender.equals(Figure.STEWARD)) {
                    fleet.awaitActive();
                }
                testbed.awaitQuiet();
                checkObjects(contender, name);
                if (round > 0) {
                    figure.add(contender, MODELS * APPLICATIONS_EACH / seconds);
                }
            }
            // The cluster gets fuller with each run, so the contenders take turns to go first.
            Collections.rotate(order, 1);
        }
        return List.of(figure);
    }

    List<Figure> destroy() throws Exception {
        var figure = new Figure("destroy", "models/s");
        for (int round = 0; round <= Bench.ROUNDS; round++) {
            int count = round == 0 ? MODELS / 2 : MODELS;
            List<String> models = Fleet.modelNames(Figure.FLOOR + round, count);
            floor.create(kubernetes, models, APPLICATIONS_EACH);
            testbed.awaitQuiet();
            double bare = Work.seconds(() -> {
                Work.forAll(
                        models, model -> kubernetes.namespaces().withName(model).delete());
                for (String model : models) {
                    kubernetes
                            .namespaces()
                            .withName(model)
                            .waitUntilCondition(Objects::isNull, Work.PATIENCE.toSeconds(), TimeUnit.SECONDS);
                }
            });
            Fleet fleet = new Fleet(steward, Figure.STEWARD + round, count, APPLICATIONS_EACH, 0, null).deploy();
            testbed.awaitQuiet();
            double own = Work.seconds(fleet::destroy);
            Work.check(
                    kubernetes.namespaces().list().getItems().stream()
                            .noneMatch(left -> left.getMetadata().getName().matches("(floor|steward).*")),
                    "A namespace is left");
            if (round > 0) {
                figure.add(Figure.FLOOR, count / bare);
                figure.add(Figure.STEWARD, count / own);
            }
        }
        return List.of(figure);
    }

    private Blueprint blueprint(String owner) {
        return Blueprint.copy(
                kubernetes,
                sample.models.getFirst().name(),
                sample.applications.getFirst().name(),
                owner);
    }

    private void askTheOperator(List<String> models) throws InterruptedException, ExecutionException {
        Blueprint.createNamespaces(kubernetes, models);
        var applications = kubernetes.genericKubernetesResources("bench.steward.dev/v1", "Application");
        Work.forAll(Blueprint.pairs(models, APPLICATIONS_EACH), pair -> {
            var application = new GenericKubernetesResource();
            application.setApiVersion("bench.steward.dev/v1");
            application.setKind("Application");
            application.setMetadata(
                    new ObjectMetaBuilder().withName(pair.getValue()).build());
            applications.inNamespace(pair.getKey()).resource(application).create();
        });
    }

    /** Returns the seconds until all StatefulSets exist. Every contender creates an application's StatefulSet last. */
    private double timeUntilAllExist(String owner, String fleet, Work.Step start) throws Exception {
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
                .withLabel(Blueprint.OWNER, owner)
                .inform(counter)) {
            return Work.seconds(() -> {
                start.run();
                Work.check(
                        missing.await(Work.PATIENCE.toSeconds(), TimeUnit.SECONDS),
                        owner + " has not made every StatefulSet");
            });
        }
    }

    private void checkObjects(String owner, String fleet) {
        Map.<Class<? extends HasMetadata>, Integer>of(
                        ServiceAccount.class, 1, Role.class, 1, RoleBinding.class, 1, Secret.class, 1, Service.class, 2)
                .forEach((kind, each) -> Work.check(
                        kubernetes
                                        .resources(kind)
                                        .inAnyNamespace()
                                        .withLabel(Blueprint.OWNER, owner)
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
