package dev.steward.provisioner.kinds;

import static java.util.Objects.requireNonNull;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.FieldPath;
import dev.steward.kubernetes.ForeignManagedFieldFinder;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How Steward treats the objects of one kind. This class holds the defaults. To give a kind rules of its own, add a
 * subclass to this package: {@code KindHandlerClasspathScanner} finds it when the provisioner starts.
 */
public class KindHandler {
    private final ResourceType type;
    private final ApplyOrder order;

    KindHandler(ResourceType type, ApplyOrder order) {
        this.type = type;
        this.order = order;
    }

    /** Returns the version of the API in which the kind is watched. */
    public final ResourceType type() {
        return type;
    }

    public final ApplyOrder order() {
        return order;
    }

    /** Returns why the object is not ready, or nothing if it is. The default follows its {@code Ready} condition. */
    public Optional<Condition> unready(KubernetesObject live) {
        long generation = live.at("metadata").number(0, "generation");
        return live.condition("Ready").flatMap(ready -> {
            if (ready.number(live.at("status").number(generation, "observedGeneration"), "observedGeneration")
                    < generation) {
                return notYetObserved();
            }
            return ready.isTrue("status")
                    ? Optional.empty()
                    : waiting(
                            ready.text("message").or(() -> ready.text("reason")).orElse("it is not Ready"));
        });
    }

    /** Returns the pods that run the present specification, leaving out those of older revisions. */
    public List<ObservedPod> currentPods(KubernetesObject live, List<ObservedPod> pods) {
        return pods;
    }

    /** Returns the stated object with what Steward adds for this kind. Its own metadata is labelled already. */
    public KubernetesObject render(KubernetesObject stated) {
        return stated;
    }

    /** Returns the annotations that an object which others made needs, so that it is not replaced without cause. */
    public Map<String, String> annotationsOnAdoption(KubernetesObject desired, KubernetesObject live) {
        return Map.of();
    }

    public ResourceMatcher matcher() {
        return ResourceMatcher.DEFAULT;
    }

    /** Returns what an update sends. It may add to the manifest, and change only fields that the matcher leaves out. */
    public KubernetesObject forUpdate(KubernetesObject desired, KubernetesObject live) {
        return desired;
    }

    /** Returns the field that the manifest changes although Kubernetes does not allow that. */
    public Optional<String> immutableChange(KubernetesObject desired, KubernetesObject live) {
        return Optional.empty();
    }

    /** Returns whether the change is made by deleting the object and creating it again, which loses nothing. */
    public boolean needsReplacement(KubernetesObject desired, KubernetesObject live) {
        return false;
    }

    /**
     * Returns whether an obsolete object must be deleted first, because it holds something that a desired one needs,
     * such as a node port.
     */
    public boolean mustBeDeletedFirst(KubernetesObject obsolete, KubernetesObject desired) {
        return false;
    }

    /** Returns the fields of a stated object that no sender may set. */
    public Stream<String> forbiddenFields(KubernetesObject stated) {
        return Stream.empty();
    }

    /** Returns why this name is reserved, if such an object would harm the model's other applications. */
    public Optional<String> reservedBecause(String name) {
        return Optional.empty();
    }

    /** Returns whether only a trusted model may state this kind. It need not be among the allowed kinds then. */
    public boolean needsTrust() {
        return false;
    }

    /** Returns the pod templates. The default finds them anywhere, so that no kind escapes the isolation rules. */
    public List<PodTemplate> podTemplates(KubernetesObject object) {
        return PodTemplate.findIn(object.without("status").at()).toList();
    }

    /** Returns the Secrets and ConfigMaps that the object uses. */
    public Stream<SecretOrConfigMapReference> references(KubernetesObject object) {
        return podTemplates(object).stream().flatMap(PodTemplate::references);
    }

    /** Returns the claims that the object is, or makes. Only {@code storage: destroy} deletes those. */
    public List<VolumeClaimTemplate> claimTemplates(KubernetesObject object) {
        return List.of();
    }

    /** Returns where the object is reached from outside the cluster. */
    public Stream<String> externalAddresses(KubernetesObject live) {
        return Stream.empty();
    }

    /** Returns the field that stops the kind's pods. A kind that has a pod template and no switch cannot be suspended. */
    public Optional<SuspensionSwitch> suspensionSwitch() {
        return Optional.empty();
    }

    /** Returns whether a suspension has yet to write to the object. */
    public boolean needsSuspending(KubernetesObject live) {
        return suspensionSwitch()
                .filter(field -> !SuspensionSwitch.isMarked(live) || !field.isOff(live))
                .isPresent();
    }

    /** Returns whether the status of a suspended object shows that its controller starts no more pods. */
    public boolean hasStopped(KubernetesObject live) {
        return true;
    }

    /** Returns the type of the objects that its controller makes, if they have to be suspended with it. */
    public Optional<ResourceType> dependentType() {
        return Optional.empty();
    }

    /** Returns the object as it was before it was suspended. Any other object is returned as it is. */
    public final KubernetesObject asBeforeSuspension(KubernetesObject live) {
        return suspensionSwitch().map(field -> field.asBefore(live)).orElse(live);
    }

    /** Returns the merge patch that suspends the object. */
    public KubernetesObject suspendingPatch(KubernetesObject live) {
        return suspensionSwitch().orElseThrow().suspending(live);
    }

    /** Returns the merge patch that resumes the object, with these replicas if any are given. */
    public KubernetesObject resumingPatch(KubernetesObject live, @Nullable Integer replicas) {
        KubernetesObject before = asBeforeSuspension(live);
        return suspensionSwitch()
                .orElseThrow()
                .resumingAs(replicas == null ? before : before.with(replicas, "spec", "replicas"));
    }

    /** Returns the object without the fields that no rule reads, so that a change to those wakes nothing. */
    public KubernetesObject cached(KubernetesObject live) {
        return live;
    }

    static Optional<Condition> waiting(String message) {
        return Optional.of(Condition.waiting(Reason.OBJECTS_NOT_READY, message));
    }

    static Optional<Condition> notYetObserved() {
        return waiting("its controller has yet to see the latest change");
    }

    /** Returns the first of these dotted paths for which the manifest states something else than the live object has. */
    static Optional<String> firstChanged(KubernetesObject desired, KubernetesObject live, String... paths) {
        return Stream.of(paths)
                .filter(path -> {
                    String[] fields = path.split("\\.", -1);
                    return desired.at().has(fields)
                            && !ResourceMatcher.includes(
                                    live.at(fields).value(),
                                    requireNonNull(desired.at(fields).value()));
                })
                .findFirst();
    }

    /** Returns the field of an immutable ConfigMap or Secret from which the manifest drops what Steward has stated. */
    static Optional<String> firstDropped(KubernetesObject desired, KubernetesObject live) {
        if (ForeignManagedFieldFinder.editOf(live, FieldPath.of("immutable")).isPresent()) {
            return Optional.empty();
        }
        return desired.at().isTrue("immutable")
                ? Stream.of("data", "binaryData")
                        .filter(field -> !desired.at(field)
                                .fields()
                                .keySet()
                                .containsAll(live.at(field).fields().keySet()))
                        .findFirst()
                : Optional.of("immutable");
    }

    /** Copies these fields of {@code spec} from the live object. */
    static KubernetesObject withLive(KubernetesObject desired, KubernetesObject live, List<String> fields) {
        KubernetesObject result = desired;
        for (String field : fields) {
            result = result.with(live.at("spec", field).value(), "spec", field);
        }
        return result;
    }

    /** Returns a matcher that leaves out these fields of {@code spec}. */
    static ResourceMatcher ignoring(List<String> fields) {
        var empty = new KubernetesObject(Map.of());
        return new ResourceMatcher(object -> withLive(object, empty, fields), List.of());
    }

    static Stream<String> loadBalancerAddresses(KubernetesObject live) {
        return live.at("status")
                .each("loadBalancer", "ingress")
                .flatMap(entry -> Stream.concat(entry.text("hostname").stream(), entry.text("ip").stream()));
    }
}
