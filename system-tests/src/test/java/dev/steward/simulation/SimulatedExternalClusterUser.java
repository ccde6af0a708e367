package dev.steward.simulation;

import dev.steward.simulation.SimulatedObject.Kind;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** What others do in the cluster that is no drift: they keep a Secret to be copied, add claims and finalizers, and run StatefulSets of their own. */
record SimulatedExternalClusterUser(Simulation simulation) {
    private static final SimulatedPodTemplate TEMPLATE =
            new SimulatedPodTemplate("theirs", "theirs:1", List.of(), null);

    void createSecretSource() {
        simulation.cluster.store(SimulatedObject.foreign(Kind.NAMESPACE, "", GuardRailGenerator.SOURCE_NAMESPACE));
        simulation.cluster.store(
                SimulatedObject.foreign(Kind.SECRET, GuardRailGenerator.SOURCE_NAMESPACE, GuardRailGenerator.SOURCE));
        changeSecretSource();
    }

    void changeSecretSource() {
        simulation.trace(() -> "others: change the source Secret");
        String value = Base64.getEncoder()
                .encodeToString(("user" + simulation.cluster.version()).getBytes(StandardCharsets.UTF_8));
        simulation.cluster.update(
                simulation.cluster.get(Kind.SECRET, GuardRailGenerator.SOURCE_NAMESPACE, GuardRailGenerator.SOURCE),
                it -> it.manifest = it.manifest.with("Opaque", "type").with(value, "data", "user"));
    }

    void addClaim() {
        simulation.cluster.createIfAdmitted(SimulatedObject.foreign(Kind.CLAIM, anyNamespace(), "theirs"));
    }

    /** Creates, scales or deletes the StatefulSet that a {@code statusOnly} application observes. */
    void changeOwnWorkload() {
        SeededRandom random = simulation.random;
        var created =
                SimulatedObject.foreign(Kind.STATEFUL_SET, anyNamespace(), EventHistoryGenerator.STATUS_ONLY.value());
        SimulatedObject live = simulation.cluster.get(created.key);
        if (live == null) {
            created.manifest =
                    created.manifest.with(List.of(Map.of("name", "main")), "spec", "template", "spec", "containers");
            created.template = TEMPLATE;
            created.appliedTemplate = TEMPLATE;
            created.replicas = 1 + random.nextInt(2);
            simulation.cluster.createIfAdmitted(created);
        } else if (random.oneIn(4)) {
            simulation.cluster.delete(live);
        } else {
            simulation.cluster.update(live, it -> it.replicas = random.nextInt(3));
        }
        simulation.trace(() -> "others: change " + created.key);
    }

    /** Adds a finalizer to any object that is not being deleted, and often to a namespace. */
    void addFinalizer() {
        boolean onlyNamespaces = simulation.random.oneIn(4);
        List<SimulatedObject> candidates = simulation.cluster.find(object -> !object.terminating
                && !object.is(Kind.EVENT)
                && (!onlyNamespaces || (object.is(Kind.NAMESPACE) && object.model != null)));
        if (!candidates.isEmpty()) {
            setFinalizer(simulation.random.among(candidates), true);
        }
    }

    void removeOneFinalizer() {
        List<SimulatedObject> holding = simulation.cluster.find(object -> object.hasFinalizer);
        if (!holding.isEmpty()) {
            setFinalizer(simulation.random.among(holding), false);
        }
    }

    void removeAllFinalizers() {
        simulation.cluster.find(object -> object.hasFinalizer).forEach(object -> setFinalizer(object, false));
    }

    private void setFinalizer(SimulatedObject object, boolean isSet) {
        simulation.trace(() -> "others: " + (isSet ? "add a finalizer to " : "remove the finalizer of ") + object);
        simulation.cluster.update(object, it -> it.hasFinalizer = isSet);
    }

    private String anyNamespace() {
        return simulation.random.among(List.of("shop", "blog", EventHistoryGenerator.TAKEN_NAME.value()));
    }
}
