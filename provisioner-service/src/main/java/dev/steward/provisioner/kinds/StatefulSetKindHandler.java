package dev.steward.provisioner.kinds;

import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class StatefulSetKindHandler extends WorkloadKindHandler {
    private static final String RETENTION = "persistentVolumeClaimRetentionPolicy";
    private static final String TEMPLATES = "volumeClaimTemplates";

    /** Any other retention policy would let Kubernetes delete claims on a scale-down or a removal. */
    private static final Map<String, String> KEEP_CLAIMS = Map.of("whenDeleted", "Retain", "whenScaled", "Retain");

    /** Changing or leaving out any of these fields fails the whole update, so an update repeats their live values. */
    private static final List<String> FIXED = List.of(TEMPLATES, "selector", "serviceName", "podManagementPolicy");

    private static final ResourceMatcher MATCHER =
            ignoring(Stream.concat(FIXED.stream(), Stream.of("replicas")).toList());

    StatefulSetKindHandler() {
        super(ResourceType.STATEFUL_SET);
    }

    /** Returns whether the retention policy deletes no claim. Other kinds have none, and delete none. */
    public static boolean keepsClaims(KubernetesObject workload) {
        JsonView policy = workload.at("spec", RETENTION);
        return !policy.has() || KEEP_CLAIMS.equals(policy.value());
    }

    public static KubernetesObject keepingClaims(KubernetesObject statefulSet) {
        return statefulSet.with(KEEP_CLAIMS, "spec", RETENTION);
    }

    public static boolean isUpToDate(ObservedPod pod, KubernetesObject live) {
        return live.at("status").is(pod.revision(), "updateRevision");
    }

    @Override
    Optional<Condition> unfinishedRollout(KubernetesObject live) {
        JsonView status = live.at("status");
        // The pods below a partition are meant to stay as they are.
        long settled = status.number(0, "updatedReplicas") + partition(live);
        boolean onDelete = !rollsByItself(live) && settled < status.number(0, "replicas");
        return awaitPods(replicas(live), settled, status.number(0, "availableReplicas"), status.number(0, "replicas"))
                .map(wait -> onDelete
                        ? wait.withMessage(wait.message() + "; with the OnDelete strategy, you delete the others")
                        : wait);
    }

    /** Kubernetes waits for an unready pod of an older template before it replaces it, which may be for ever. */
    @Override
    public Stream<ObservedPod> stuckPods(KubernetesObject live, List<ObservedPod> pods) {
        if (!isObserved(live) || !rollsByItself(live)) {
            return Stream.empty();
        }
        return pods.stream()
                .filter(pod -> !isUpToDate(pod, live) && !pod.isReady() && !pod.isTerminating())
                .filter(pod -> !wouldComeBackTheSame(pod, live));
    }

    /** With {@code OrderedReady}, Kubernetes deletes no unready pod while a lower one is unready too. */
    @Override
    public Stream<ObservedPod> podsThatBlockStopping(KubernetesObject live, List<ObservedPod> pods) {
        return isObserved(live) && replicas(live) == 0 && !live.at("spec").is("Parallel", "podManagementPolicy")
                ? pods.stream().filter(pod -> !pod.isReady() && !pod.isTerminating())
                : Stream.empty();
    }

    @Override
    public boolean needsSuspending(KubernetesObject live) {
        return super.needsSuspending(live) || !keepsClaims(live);
    }

    @Override
    public KubernetesObject suspendingPatch(KubernetesObject live) {
        return keepingClaims(super.suspendingPatch(live));
    }

    @Override
    public KubernetesObject resumingPatch(KubernetesObject live, @Nullable Integer replicas) {
        return keepingClaims(super.resumingPatch(live, replicas));
    }

    /** The claims get Steward's labels from their templates, as they are made by Kubernetes and outlive this object. */
    @Override
    public KubernetesObject render(KubernetesObject stated) {
        List<Map<String, Object>> templates = templates(stated)
                .map(template -> ResourceOwnershipMarkers.onClaimTemplate(template, stated)
                        .json())
                .toList();
        return keepingClaims(stated).with(templates.isEmpty() ? null : templates, "spec", TEMPLATES);
    }

    @Override
    public ResourceMatcher matcher() {
        return MATCHER;
    }

    @Override
    public KubernetesObject forUpdate(KubernetesObject desired, KubernetesObject live) {
        return withLive(super.forUpdate(desired, live), live, FIXED);
    }

    @Override
    public Map<String, Object> scaleFields(int replicas) {
        return Map.of("replicas", replicas, RETENTION, KEEP_CLAIMS);
    }

    @Override
    public Optional<String> immutableChange(KubernetesObject desired, KubernetesObject live) {
        return super.immutableChange(desired, live)
                .or(() -> changed(desired, live, "serviceName", ""))
                .or(() -> changed(desired, live, "podManagementPolicy", "OrderedReady"));
    }

    @Override
    public Stream<String> forbiddenFields(KubernetesObject stated) {
        return templates(stated)
                .flatMap(template -> VolumeClaimTemplate.forbiddenFields(template.at("spec")))
                .map(field -> "a claim template's " + field);
    }

    @Override
    public Optional<String> reservedBecause(String name) {
        return name.length() > NameValidationPattern.APPLICATION.maxLength()
                ? Optional.of("Kubernetes makes no pods for a StatefulSet whose name has more than 52 characters")
                : Optional.empty();
    }

    @Override
    public List<VolumeClaimTemplate> claimTemplates(KubernetesObject object) {
        return templates(object)
                .map(template -> VolumeClaimTemplate.ofStatefulSet(template, object.name()))
                .toList();
    }

    private static boolean wouldComeBackTheSame(ObservedPod pod, KubernetesObject live) {
        long index = pod.ordinal() - live.at("spec").number(0, "ordinals", "start");
        // Without rollingUpdate, Kubernetes gives the old revision to as many of the lowest pods as still have it.
        long keptBelow = live.at("spec", "updateStrategy").has("rollingUpdate")
                ? partition(live)
                : live.at("status").number(0, "currentReplicas") - 1;
        return index < keptBelow && live.at("status").is(pod.revision(), "currentRevision");
    }

    private static boolean rollsByItself(KubernetesObject live) {
        return !live.at("spec", "updateStrategy").is("OnDelete", "type");
    }

    private static long partition(KubernetesObject live) {
        return live.at("spec", "updateStrategy").number(0, "rollingUpdate", "partition");
    }

    private static Optional<String> changed(
            KubernetesObject desired, KubernetesObject live, String field, String otherwise) {
        return desired.at("spec")
                        .text(field)
                        .orElse(otherwise)
                        .equals(live.at("spec").text(field).orElse(otherwise))
                ? Optional.empty()
                : Optional.of("spec." + field);
    }

    private static Stream<KubernetesObject> templates(KubernetesObject object) {
        return object.at("spec").each(TEMPLATES).map(template -> new KubernetesObject(template.fields()));
    }
}
