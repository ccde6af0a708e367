package dev.steward.provisioner.kinds;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A claim counts as ready, since it may stay unbound until a pod uses it. That pod's workload then names it. */
final class PersistentVolumeClaimKindHandler extends KindHandler {
    /** Only the size can change, and {@code VolumeClaimTemplateRules} changes it. */
    private static final List<String> SIZE = List.of("resources");

    PersistentVolumeClaimKindHandler() {
        super(ResourceType.CLAIM, ApplyOrder.STORAGE);
    }

    @Override
    public Optional<Condition> unready(KubernetesObject live) {
        return live.at("status").is("Lost", "phase")
                ? Optional.of(Condition.waiting(Reason.CLAIM_UNBOUND, "its volume is lost"))
                : Optional.empty();
    }

    @Override
    public KubernetesObject render(KubernetesObject stated) {
        return VolumeClaimTemplate.rememberingSize(stated);
    }

    @Override
    public ResourceMatcher matcher() {
        return ignoring(SIZE);
    }

    /** Leaving out a field that was stated before, as by the maker of an adopted claim, would clear it, which Kubernetes refuses. */
    @Override
    public KubernetesObject forUpdate(KubernetesObject desired, KubernetesObject live) {
        return withLive(
                withLive(desired, live, SIZE),
                live,
                List.of("storageClassName", "volumeName", "selector", "dataSource", "dataSourceRef"));
    }

    @Override
    public Optional<String> immutableChange(KubernetesObject desired, KubernetesObject live) {
        String statedClass = RequestedStorageAnnotation.of(VolumeClaimTemplate.ofClaim(live), live)
                .storageClass();
        return firstChanged(
                desired,
                live.with(statedClass, "spec", "storageClassName"),
                "spec.storageClassName",
                "spec.accessModes",
                "spec.volumeMode");
    }

    @Override
    public Stream<String> forbiddenFields(KubernetesObject stated) {
        return VolumeClaimTemplate.forbiddenFields(stated.at("spec")).map(field -> "spec." + field);
    }

    @Override
    public List<VolumeClaimTemplate> claimTemplates(KubernetesObject object) {
        return List.of(VolumeClaimTemplate.ofClaim(object));
    }
}
