package dev.steward.undertaker.model.rules;

import dev.steward.undertaker.model.rules.ObservedModel.Claim;
import dev.steward.undertaker.model.rules.ObservedModel.ClaimQuota;
import dev.steward.undertaker.model.rules.ObservedModel.ReclaimOutcome;
import dev.steward.undertaker.model.rules.ObservedModel.Volume;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Builds what a read of Kubernetes finds. */
final class ObservedModelBuilder {
    private final KubernetesObjectSummary namespace;
    private final List<Claim> claims = new ArrayList<>();
    private final List<Volume> volumes = new ArrayList<>();
    private final List<KubernetesObjectSummary> stuckObjects = new ArrayList<>();
    private final List<KubernetesObjectSummary> clusterScoped = new ArrayList<>();
    private final List<KubernetesObjectSummary> laterNamespaces = new ArrayList<>();
    private boolean hasCachedVolumes;
    private ClaimQuota claimQuota = ClaimQuota.MISSING;

    private ObservedModelBuilder(KubernetesObjectSummary namespace) {
        this.namespace = namespace;
    }

    static ObservedModelBuilder active() {
        return new ObservedModelBuilder(object("Namespace", "shop", false));
    }

    static ObservedModelBuilder terminating() {
        return new ObservedModelBuilder(object("Namespace", "shop", true));
    }

    static ObservedModelBuilder gone() {
        return new ObservedModelBuilder(null);
    }

    static ObservedModelBuilder activeAs(String name) {
        return new ObservedModelBuilder(object("Namespace", name, false));
    }

    ObservedModelBuilder alsoIn(String name) {
        laterNamespaces.add(object("Namespace", name, false));
        return this;
    }

    ObservedModelBuilder claimQuota(ClaimQuota state) {
        claimQuota = state;
        return this;
    }

    ObservedModelBuilder claim(String name, boolean terminating) {
        claims.add(new Claim(object("PersistentVolumeClaim", name, terminating), "uid-" + name));
        return this;
    }

    /** Adds the volume {@code pv} of the claim {@code data}. */
    ObservedModelBuilder volume(ReclaimOutcome outcome) {
        volumes.add(new Volume(object("PersistentVolume", "pv", false), "uid-data", outcome));
        return this;
    }

    ObservedModelBuilder boundClaim(ReclaimOutcome outcome) {
        return claim("data", false).volume(outcome);
    }

    ObservedModelBuilder stuckConfigMap(String name) {
        stuckObjects.add(new KubernetesObjectSummary("ConfigMap", name, true, List.of("example.com/hold")));
        return this;
    }

    ObservedModelBuilder clusterRoles(int count) {
        IntStream.range(0, count).forEach(i -> clusterScoped.add(object("ClusterRole", "role-" + i, false)));
        return this;
    }

    ObservedModelBuilder withCachedVolumes() {
        hasCachedVolumes = true;
        return this;
    }

    ObservedModel build() {
        return new ObservedModel(
                namespace,
                laterNamespaces,
                "",
                claimQuota,
                claims,
                volumes,
                stuckObjects,
                clusterScoped,
                List.of(),
                hasCachedVolumes);
    }

    private static KubernetesObjectSummary object(String kind, String name, boolean terminating) {
        return new KubernetesObjectSummary(kind, name, terminating, List.of());
    }
}
