package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.value.ModelUuid;
import dev.steward.simulation.SimulatedObject.Kind;

/** Plays the owners of the namespace whose name is taken. In some histories they let one model adopt it. */
final class AdoptionScenario {
    private static final String NAMESPACE = EventHistoryGenerator.TAKEN_NAME.value();
    private static final String CONSENT = "steward/adopt";

    private final Simulation simulation;
    private final SimulatedCluster cluster;
    private ModelUuid consented;

    AdoptionScenario(Simulation simulation) {
        this.simulation = simulation;
        this.cluster = simulation.cluster;
    }

    /** The namespace has a ConfigMap that an application may state, and a Secret that a model may. */
    void createNamespace() {
        cluster.store(SimulatedObject.foreign(Kind.NAMESPACE, "", NAMESPACE));
        cluster.store(SimulatedObject.foreign(Kind.CONFIG_MAP, NAMESPACE, "db"));
        cluster.store(SimulatedObject.foreign(Kind.SECRET, NAMESPACE, GuardRailGenerator.GENERATED)
                .changed(it -> it.manifest = it.manifest.with("dGhlaXJz", "data", "user")));
    }

    /** Gives the consent once, to a model that may not have this name. */
    void consent() {
        if (consented == null) {
            consented = simulation.random.among(EventHistoryGenerator.MODELS);
            simulation.trace(() -> "others: consent to the adoption by " + consented);
            cluster.update(
                    cluster.get(Kind.NAMESPACE, "", NAMESPACE),
                    it -> it.manifest = it.manifest.with(consented.value(), "metadata", "annotations", CONSENT));
        }
    }

    /** Checks a write that gives someone else's object a model's labels. */
    void checkAdoption(SimulatedKubernetesWrite write) {
        SimulatedObject target = write.target();
        boolean isNamespace = target.is(Kind.NAMESPACE);
        require(
                write.by().equals(consented)
                        && NAMESPACE.equals(isNamespace ? target.key.name() : target.key.namespace()),
                "Nothing is adopted without consent",
                write);
        simulation.reached(
                isNamespace ? SimulationCoverageGoal.NAMESPACE_ADOPTED : SimulationCoverageGoal.OBJECT_ADOPTED);
    }

    /** Checks a model that ends with {@code NameTaken}. One that does not run adopts nothing. */
    void checkNotAdopted(ModelCreated model) {
        if (model.name().value().equals(NAMESPACE) && cluster.get(Kind.NAMESPACE, "", NAMESPACE).model == null) {
            simulation.reached(SimulationCoverageGoal.NOT_ADOPTED_WITHOUT_CONSENT);
            require(
                    !model.modelUuid().equals(consented) || !simulation.isLookedAfter(consented),
                    "A model adopts the namespace that consents",
                    model);
        }
    }
}
