package dev.steward.simulation;

import dev.steward.provisioner.kinds.SuspensionSwitch;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Plays the people and the controllers that change or delete an application's objects without telling Steward. */
final class DriftInjector {
    static final String PERSON = "kubectl";
    static final String AUTOSCALER = "autoscaler";
    static final String ADDED_VARIABLE = "THEIRS";

    enum Drift {
        EDIT_IMAGE,
        ADD_VARIABLE,
        ROLL_BACK,
        SCALE,
        DELETE_WORKLOAD,
        DELETE_OTHER_OBJECT,
        DELETE_POD,
        DELETE_CLAIM,
        DELETE_SECRET,
        DELETE_NAMESPACE,
        FILL_QUOTA,
        INSTALL_WEBHOOK
    }

    /** The kinds of drift that have been injected, whether or not they changed anything. */
    final Set<Drift> injected = EnumSet.noneOf(Drift.class);

    private final Set<Long> deletedClaims = new HashSet<>();
    private final SimulatedCluster cluster;
    private final SeededRandom random;
    private final Simulation simulation;

    DriftInjector(Simulation simulation) {
        this.simulation = simulation;
        this.cluster = simulation.cluster;
        this.random = simulation.random;
    }

    /** Injects any drift into any application that Steward has deployed. */
    void injectAny() {
        List<SimulatedObject> sets = cluster.find(object -> object.is(Kind.STATEFUL_SET) && object.model != null);
        if (!sets.isEmpty()) {
            inject(random.among(List.of(Drift.values())), random.among(sets));
        }
    }

    /** Injects the drift into the application that has this StatefulSet. */
    void inject(Drift kind, SimulatedObject set) {
        simulation.trace(() -> "drift: " + kind + " at " + set);
        injected.add(kind);
        String namespace = set.key.namespace();
        switch (kind) {
            case EDIT_IMAGE -> edit(set, set.template.withImage("edited:1"));
            case ADD_VARIABLE -> edit(set, set.template.withVariables(List.of(ADDED_VARIABLE)));
            case ROLL_BACK -> edit(set, set.previousTemplate == null ? set.template : set.previousTemplate);
            case SCALE -> scale(set, (set.replicas + 1 + random.nextInt(3)) % 4, PERSON);
            case DELETE_WORKLOAD -> delete(set);
            case DELETE_OTHER_OBJECT ->
                deleteOne(
                        set, Kind.SERVICE_ACCOUNT, Kind.ROLE, Kind.SERVICE, Kind.CLUSTER_ROLE_BINDING, Kind.CONFIG_MAP);
            case DELETE_POD -> deleteOne(set, Kind.POD);
            case DELETE_CLAIM -> deleteOne(set, Kind.CLAIM);
            case DELETE_SECRET -> deleteOne(set, Kind.SECRET);
            case DELETE_NAMESPACE -> {
                cluster.all(Kind.CLAIM, namespace).forEach(claim -> deletedClaims.add(claim.uid));
                SimulatedObject doomed = cluster.get(Kind.NAMESPACE, "", namespace);
                simulation.guardRails.noteDisturbed(doomed.model);
                simulation.generatedSecrets.noteLoss(doomed.model);
                delete(doomed);
            }
            case FILL_QUOTA -> simulation.controllers.refusePods(namespace);
            case INSTALL_WEBHOOK -> cluster.hasWebhook = true;
        }
    }

    void scale(SimulatedObject set, int replicas, String manager) {
        injected.add(Drift.SCALE);
        cluster.store(set.changed(it -> {
            it.replicas = replicas;
            it.scaledBy = manager;
            it.foreignScale = SuspensionSwitch.isMarked(set.manifest) ? set.foreignScale : Integer.valueOf(replicas);
        }));
    }

    /** Raises the quotas, and gives up the deleted claims by deleting the pods that hold them. The webhook stays. */
    void stop() {
        simulation.controllers.admitAllPods();
        heldClaims().forEach(claim -> delete(cluster.podOf(claim)));
    }

    /** Returns the claims that it has deleted, and that a running pod still holds. */
    List<SimulatedObject> heldClaims() {
        return cluster.objects().stream()
                .filter(object -> hasDeleted(object) && cluster.isHeld(object))
                .toList();
    }

    boolean hasDeleted(SimulatedObject claim) {
        return deletedClaims.contains(claim.uid);
    }

    /** Whoever brings a variable into the template owns it, and no apply of Steward's removes it. */
    private void edit(SimulatedObject set, SimulatedPodTemplate next) {
        var owned = new HashSet<>(next.variables());
        owned.removeIf(name -> set.template.variables().contains(name) && !set.foreignVariables.contains(name));
        cluster.store(set.changed(it -> {
            it.template = next;
            it.foreignVariables = owned;
        }));
    }

    private void deleteOne(SimulatedObject set, Kind... kinds) {
        List<SimulatedObject> found = cluster.objects().stream()
                .filter(object -> List.of(kinds).contains(object.key.kind())
                        && set.model.equals(object.model)
                        && set.application.equals(object.application))
                .toList();
        if (!found.isEmpty()) {
            delete(random.among(found));
        }
    }

    private void delete(SimulatedObject object) {
        simulation.trace(() -> "drift: delete " + object);
        if (object.is(Kind.CLAIM)) {
            deletedClaims.add(object.uid);
        }
        cluster.delete(object);
    }
}
