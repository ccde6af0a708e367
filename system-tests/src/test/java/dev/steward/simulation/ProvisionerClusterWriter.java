package dev.steward.simulation;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.AdoptionConsent;
import dev.steward.kubernetes.ForeignManagedFieldFinder;
import dev.steward.kubernetes.GuardedWriter;
import dev.steward.kubernetes.ObjectAdoption;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.rules.AgentPasswordHistory;
import dev.steward.provisioner.cluster.ClusterWriter;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Turns the provisioner's creates, applies and patches into writes to the simulated cluster. */
record ProvisionerClusterWriter(
        Simulation simulation,
        SimulatedInformerCache cache,
        ProvisionerReconcileChecker check,
        ResourceOwner owner,
        Runnable guard)
        implements ClusterWriter {

    @Override
    public KubernetesObject create(KubernetesObject desired) {
        return write(creation(desired));
    }

    @Override
    public KubernetesObject create(KubernetesObject desired, ResourceMatcher matcher) {
        return create(matcher.stamped(desired));
    }

    @Override
    public KubernetesObject dryRunCreate(KubernetesObject desired) {
        simulation.apiServer.dryRun(SimulatedKubernetesWrite.create(owner.model(), new SimulatedObject(desired)));
        return desired;
    }

    @Override
    public KubernetesObject apply(
            KubernetesObject desired,
            KubernetesObject live,
            ResourceMatcher matcher,
            UnaryOperator<KubernetesObject> forUpdate) {
        return write(update(live, it -> applyTo(it, forUpdate.apply(matcher.stamped(desired)))));
    }

    @Override
    public GuardedWriter.Applied dryRunApply(KubernetesObject body, KubernetesObject live) {
        SimulatedKubernetesWrite write = update(live, it -> applyTo(it, body));
        simulation.apiServer.dryRun(write);
        return new GuardedWriter.Applied(live, write.next().json());
    }

    @Override
    public KubernetesObject reclaim(KubernetesObject live, List<ForeignManagedFieldFinder.Addition> fields) {
        return write(update(live, it -> {
            it.foreignVariables = new HashSet<>(it.foreignVariables);
            fields.forEach(field ->
                    field.field().value().each("name").forEach(name -> it.foreignVariables.remove(name.value())));
            it.manifest = it.manifest.with("", "metadata", "annotations", "steward/manifest-digest");
        }));
    }

    @Override
    public KubernetesObject patch(KubernetesObject live, Map<String, Object> fields) {
        var patch = new KubernetesObject(fields);
        if (ResourceType.SECRET.describes(live.ref())) {
            SimulatedObject secret = simulation.cluster.versionOf(live);
            KubernetesObject patched = secret.manifest
                    .withAll(patch.at("data").fields(), "data")
                    .withAll(patch.at("metadata", "annotations").fields(), "metadata", "annotations");
            return write(new SimulatedKubernetesWrite(
                    owner.model(), secret, secret.changed(it -> it.manifest = patched), secret.application != null));
        }
        if (patch.at("spec").has("replicas")) {
            // Only the start and the end of a suspension come with an annotation.
            Map<String, Object> annotations =
                    patch.at("metadata", "annotations").fields();
            return write(update(live, it -> {
                it.replicas = WorkloadKindHandler.replicas(patch);
                it.scaledBy = null;
                it.foreignScale = annotations.isEmpty() ? null : it.foreignScale;
                annotations.forEach((key, value) -> it.manifest = value == null
                        ? it.manifest.without("metadata", "annotations", key)
                        : it.manifest.with(value, "metadata", "annotations", key));
            }));
        }
        String mark = patch.at("spec", "template", "metadata", "annotations")
                .text(AgentPasswordHistory.RESTARTED_FOR)
                .orElseThrow(() -> new AssertionError("Nothing in the simulation calls for the patch " + fields));
        return write(update(live, it -> it.template = it.template.withPasswordMark(mark)));
    }

    /** This is the one write whose precondition is the UID alone. */
    @Override
    public KubernetesObject annotate(KubernetesObject live, Map<String, String> annotations) {
        SimulatedObject read = simulation.cluster.versionOf(live);
        SimulatedObject latest = simulation.cluster.get(read.key);
        return write(SimulatedKubernetesWrite.update(
                owner.model(),
                latest != null && latest.uid == read.uid ? latest : read,
                it -> it.manifest = it.manifest.withAll(annotations, "metadata", "annotations")));
    }

    @Override
    public void delete(KubernetesObject live) {
        if (!live.isTerminating()) {
            send(SimulatedKubernetesWrite.delete(owner.model(), simulation.cluster.versionOf(live)));
        }
    }

    @Override
    public void deleteInForeground(KubernetesObject live) {
        throw new AssertionError("No history states a workload among its objects");
    }

    @Override
    public void deletePodOf(KubernetesObject controller, KubernetesObject pod) {
        throw new AssertionError("No history states a workload among its objects");
    }

    @Override
    public void patchDependentOf(KubernetesObject controller, KubernetesObject dependent, Map<String, Object> fields) {
        throw new AssertionError("No history states a workload among its objects");
    }

    @Override
    public void deleteLegacy(KubernetesObject live) {
        throw new AssertionError("No history has objects that Juju made");
    }

    @Override
    public KubernetesObject adopt(KubernetesObject namespace, ObjectAdoption adoption) {
        return write(update(adoption.live(), it -> {
            it.relabel(it.manifest
                    .with(adoption.labelled().at("metadata", "labels").value(), "metadata", "labels")
                    .with(adoption.labelled().at("metadata", "annotations").value(), "metadata", "annotations"));
            it.desiredVersion = check.desiredVersion();
        }));
    }

    @Override
    public void dryRunAdoption(KubernetesObject namespace, ObjectAdoption adoption, KubernetesObject body) {
        simulation.apiServer.dryRun(update(adoption.live(), it -> applyTo(it, body)));
    }

    @Override
    public void labelClaimOf(KubernetesObject statefulSet, ObjectAdoption claim) {
        throw new AssertionError("No history adopts a workload");
    }

    @Override
    public void deleteTrustIn(KubernetesObject account, KubernetesObject binding) {
        throw new AssertionError("No history adopts an account");
    }

    private SimulatedKubernetesWrite creation(KubernetesObject manifest) {
        var object = new SimulatedObject(manifest);
        applyTo(object, manifest);
        object.parent = manifest.at("metadata")
                .each("ownerReferences", "uid")
                .flatMap(uid -> uid.text().stream())
                .findFirst()
                .map(simulation.cluster::withUid)
                .orElse(null);
        return SimulatedKubernetesWrite.create(owner.model(), object);
    }

    private SimulatedKubernetesWrite update(KubernetesObject live, Consumer<SimulatedObject> change) {
        return SimulatedKubernetesWrite.update(owner.model(), simulation.cluster.versionOf(live), change);
    }

    /** As in a server-side apply, what other field managers own stays. */
    private void applyTo(SimulatedObject object, KubernetesObject manifest) {
        KubernetesObject before = object.manifest;
        object.manifest = manifest;
        for (String key : List.of(AdoptionConsent.ANNOTATION, AdoptionConsent.RECORD)) {
            before.annotation(key)
                    .ifPresent(value -> object.manifest = object.manifest.with(value, "metadata", "annotations", key));
        }
        object.desiredVersion = check.desiredVersion();
        if (object.is(Kind.STATEFUL_SET)) {
            object.replicas = WorkloadKindHandler.replicas(manifest);
            object.appliedTemplate = SimulatedPodTemplate.of(manifest);
            object.template = object.appliedTemplate
                    .withVariables(object.foreignVariables)
                    .withPasswordMark(object.template == null ? null : object.template.passwordMark());
        }
    }

    private KubernetesObject write(SimulatedKubernetesWrite write) {
        send(write);
        return write.next().is(Kind.EVENT)
                ? write.next().manifest
                : write.next().json();
    }

    private void send(SimulatedKubernetesWrite write) {
        check.beforeWrite(write);
        simulation.apiServer.write(write, guard);
        check.afterWrite(write);
        cache.recordOwnWrite(write);
    }
}
