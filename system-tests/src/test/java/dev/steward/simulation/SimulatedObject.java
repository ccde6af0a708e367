package dev.steward.simulation;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.undertaker.model.rules.ObservedModel.ClaimQuota;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One version of an object in the simulated cluster. A stored version never changes, because a write stores a changed copy.
 * The cluster and the checks read these fields, and the services read the JSON that {@link SimulatedObjectJson} makes of them.
 */
final class SimulatedObject implements Cloneable {
    enum Kind {
        NAMESPACE(ResourceType.NAMESPACE),
        QUOTA(new ResourceType("v1", "ResourceQuota")),
        LIMIT_RANGE(new ResourceType("v1", "LimitRange")),
        NETWORK_POLICY(new ResourceType("networking.k8s.io/v1", "NetworkPolicy")),
        SERVICE_ACCOUNT(ResourceType.SERVICE_ACCOUNT),
        ROLE(ResourceType.ROLE),
        ROLE_BINDING(ResourceType.ROLE_BINDING),
        CLUSTER_ROLE_BINDING(ResourceType.CLUSTER_ROLE_BINDING),
        SECRET(ResourceType.SECRET),
        CONFIG_MAP(ResourceType.CONFIG_MAP),
        SERVICE(ResourceType.SERVICE),
        STATEFUL_SET(ResourceType.STATEFUL_SET),
        POD(ResourceType.POD),
        CLAIM(ResourceType.CLAIM),
        VOLUME(ResourceType.VOLUME),
        EVENT(ResourceType.EVENT);

        private static final Map<String, Kind> BY_NAME =
                Stream.of(values()).collect(toMap(kind -> kind.type.kind(), kind -> kind));

        @SuppressWarnings("ImmutableEnumChecker")
        final ResourceType type;

        Kind(ResourceType type) {
            this.type = type;
        }

        /** Returns null for a kind that the simulated cluster does not have. */
        static Kind named(String kind) {
            return BY_NAME.get(kind);
        }

        boolean isNamespaced() {
            return this != NAMESPACE && this != CLUSTER_ROLE_BINDING && this != VOLUME;
        }
    }

    /** The namespace is empty for a cluster-scoped object. */
    record Key(Kind kind, String namespace, String name) {}

    /** What a StatefulSet's status says of its pods. */
    record PodCounts(long present, long updated, long ready) {}

    final Key key;
    /** The object as it was last written, without what the other fields hold. */
    KubernetesObject manifest;

    long uid;
    long resourceVersion;
    Instant createdAt;
    /** The model that its labels name, or null if it is someone else's. */
    ModelUuid model;

    ApplicationName application;
    /** The model whose namespace it was created in, or that has adopted that namespace since. */
    ModelUuid namespaceOwner;
    /** The version of the {@code desired} event under which it was last applied. */
    long desiredVersion;
    /** It comes from a call that took effect after it had been given up. */
    boolean createdLate;

    boolean terminating;
    /** Another party's finalizer keeps it from going. */
    boolean hasFinalizer;
    /** Its controller has done its part: the pod is ready, the claim bound, the quota enforced, the StatefulSet observed. */
    boolean ready;
    /** A pod's or a claim's StatefulSet, a volume's claim, a quota's or a policy's namespace, or the subject of an Event. */
    SimulatedObject parent;

    // These fields are a StatefulSet's. A pod has a template too.
    PodCounts podCounts = new PodCounts(0, 0, 0);
    int replicas;
    long generation;
    SimulatedPodTemplate template;
    /** The template that was last applied, before anyone edited it. */
    SimulatedPodTemplate appliedTemplate;
    /** The template that {@code kubectl rollout undo} goes back to. */
    SimulatedPodTemplate previousTemplate;
    /** The template's variables that other field managers own. */
    Set<String> foreignVariables = Set.of();
    /** The field manager that has set the replicas, or null if Steward has. */
    String scaledBy;
    /** The replicas that others have set while it was not suspended, or null if Steward has scaled it since. */
    Integer foreignScale;

    /** The last write that started pods took effect after it had been given up. */
    boolean scaledLate;

    /** The limits that a quota's controller has put in force. */
    Map<String, Object> enforcedQuota = Map.of();

    /** A quota has refused the last pod. */
    boolean podRefused;

    /** The UID of the Secret that a pod read when it started. */
    long secretUid;
    /** The number of a pod's or a claim's unit. */
    int ordinal;
    /** A volume's reclaim policy is Retain. */
    boolean retained;

    private KubernetesObject json;

    SimulatedObject(KubernetesObject manifest) {
        this.key = new Key(Kind.named(manifest.kind()), manifest.namespace(), manifest.name());
        relabel(manifest);
    }

    /** Takes the manifest, and the owner that its labels name. */
    void relabel(KubernetesObject labelled) {
        this.manifest = labelled;
        Optional<ResourceOwner> owner = ResourceOwner.of(labelled);
        this.model = owner.map(ResourceOwner::model).orElse(null);
        this.application = owner.map(ResourceOwner::application).orElse(null);
    }

    /** Returns an object without labels, which is therefore not Steward's. */
    static SimulatedObject foreign(Kind kind, String namespace, String name) {
        return new SimulatedObject(
                kind.type.named(name).with(namespace.isEmpty() ? null : namespace, "metadata", "namespace"));
    }

    boolean is(Kind kind) {
        return key.kind() == kind;
    }

    /** Returns whether it is the quota with which a destroy stops new claims. */
    boolean isClaimQuota() {
        return is(Kind.QUOTA) && key.name().equals(ClaimQuota.NAME);
    }

    boolean isGuardRail() {
        return model != null && application == null && key.kind().isNamespaced() && !isClaimQuota();
    }

    /**
     * Returns whether the object comes from a create that was given up, and took effect after the namespace's name had passed
     * to another model. Such an object stays if it may hold data, or if its model was released.
     */
    boolean isStray() {
        return key.kind().isNamespaced() && model != null && !model.equals(namespaceOwner);
    }

    Map<String, Object> data() {
        return manifest.at("data").fields();
    }

    boolean belongsTo(ModelUuid owner, ApplicationName name) {
        return owner.equals(model) && name.equals(application);
    }

    String applicationKey() {
        return model + "/" + application;
    }

    /** Returns the name of the pod of this StatefulSet's unit. */
    String podName(int unit) {
        return key.name() + "-" + unit;
    }

    /** Returns the name of the claim of this StatefulSet's unit, or null if it has no storage. */
    String claimName(int unit) {
        return claimTemplate().map(claim -> claim.name() + "-" + podName(unit)).orElse(null);
    }

    Optional<KubernetesObject> claimTemplate() {
        return manifest.at("spec", "volumeClaimTemplates").value() instanceof List<?> templates
                ? Optional.of(new KubernetesObject(new JsonView(templates.getFirst()).fields()))
                : Optional.empty();
    }

    /** Returns this version as the API server would send it. */
    KubernetesObject json() {
        if (json == null) {
            json = SimulatedObjectJson.of(this);
        }
        return json;
    }

    SimulatedObject changed(Consumer<SimulatedObject> change) {
        try {
            var copy = (SimulatedObject) super.clone();
            copy.json = null;
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public String toString() {
        return key.kind() + " " + key.namespace() + "/" + key.name() + "#" + uid;
    }
}
