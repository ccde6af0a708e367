package dev.steward.simulation;

import dev.steward.simulation.Thing.Kind;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The people and the other controllers that act on an application's objects behind Steward's back. */
final class Meddler {
    static final String PERSON = "kubectl";
    static final String AUTOSCALER = "autoscaler";
    static final String ADDED_VARIABLE = "THEIRS";

    enum Act {
        EDIT_IMAGE,
        ADD_VARIABLE,
        ROLL_BACK,
        SCALE,
        DELETE_WORKLOAD,
        DELETE_ACCESSORY,
        DELETE_POD,
        DELETE_CLAIM,
        DELETE_SECRET,
        DELETE_NAMESPACE,
        FILL_QUOTA,
        INSTALL_WEBHOOK
    }

    /** All that it has done, or tried to. */
    final Set<Act> acts = EnumSet.noneOf(Act.class);

    private final Set<Long> deletedClaims = new HashSet<>();
    private final SimulatedCluster cluster;
    private final Chance chance;
    private final Consumer<Supplier<String>> trace;

    Meddler(SimulatedCluster cluster, Chance chance, Consumer<Supplier<String>> trace) {
        this.cluster = cluster;
        this.chance = chance;
        this.trace = trace;
    }

    /** Does anything to any application that runs. */
    void meddle() {
        List<Thing> sets = cluster.things.values().stream()
                .filter(thing -> thing.is(Kind.STATEFUL_SET))
                .toList();
        if (!sets.isEmpty()) {
            act(chance.among(List.of(Act.values())), chance.among(sets));
        }
    }

    /** Acts on the application that has this StatefulSet. */
    void act(Act act, Thing set) {
        trace.accept(() -> "meddled: " + act + " at " + set);
        acts.add(act);
        String home = set.key.namespace();
        switch (act) {
            case EDIT_IMAGE -> edit(set, set.template.withImage("edited:1"));
            case ADD_VARIABLE -> edit(set, set.template.withVariables(List.of(ADDED_VARIABLE)));
            case ROLL_BACK -> edit(set, set.previous == null ? set.template : set.previous);
            case SCALE -> scale(set, (set.replicas + 1 + chance.below(3)) % 4, PERSON);
            case DELETE_WORKLOAD -> delete(set);
            case DELETE_ACCESSORY -> deleteOne(set, Kind.SERVICE_ACCOUNT, Kind.CLUSTER_ROLE_BINDING, Kind.CONFIG_MAP);
            case DELETE_POD -> deleteOne(set, Kind.POD);
            case DELETE_CLAIM -> deleteOne(set, Kind.CLAIM);
            case DELETE_SECRET -> deleteOne(set, Kind.SECRET);
            case DELETE_NAMESPACE -> {
                cluster.all(Kind.CLAIM, home).forEach(claim -> deletedClaims.add(claim.uid));
                delete(cluster.get(Kind.NAMESPACE, "", home));
            }
            case FILL_QUOTA -> cluster.admitPods(home, false);
            case INSTALL_WEBHOOK -> cluster.hasWebhook = true;
        }
    }

    void scale(Thing set, int replicas, String manager) {
        acts.add(Act.SCALE);
        cluster.store(set.changed(it -> {
            it.replicas = replicas;
            it.scaledBy = manager;
        }));
    }

    /** Raises the quotas, and gives up the deleted claims by deleting the pods that hold them. The webhook stays. */
    void relent() {
        cluster.all(Kind.NAMESPACE, "").forEach(namespace -> cluster.admitPods(namespace.key.name(), true));
        heldClaims().forEach(claim -> delete(cluster.get(Kind.POD, claim.key.namespace(), claim.key.name())));
    }

    /** Returns the claims that it has deleted, and that a running pod still holds. */
    List<Thing> heldClaims() {
        return cluster.things.values().stream()
                .filter(thing -> hasDeleted(thing) && cluster.isHeld(thing))
                .toList();
    }

    boolean hasDeleted(Thing claim) {
        return deletedClaims.contains(claim.uid);
    }

    /** Whoever brings a variable into the template owns it, and no apply of Steward's removes it. */
    private void edit(Thing set, Template next) {
        var owned = new HashSet<>(next.variables());
        owned.removeIf(name -> set.template.variables().contains(name) && !set.theirVariables.contains(name));
        cluster.store(set.changed(it -> {
            it.template = next;
            it.theirVariables = owned;
        }));
    }

    private void deleteOne(Thing set, Kind... kinds) {
        List<Thing> found = cluster.things.values().stream()
                .filter(thing -> List.of(kinds).contains(thing.key.kind())
                        && set.model.equals(thing.model)
                        && set.application.equals(thing.application))
                .toList();
        if (!found.isEmpty()) {
            delete(chance.among(found));
        }
    }

    private void delete(Thing thing) {
        trace.accept(() -> "meddled: delete " + thing);
        if (thing.is(Kind.CLAIM)) {
            deletedClaims.add(thing.uid);
        }
        cluster.delete(thing);
    }
}
