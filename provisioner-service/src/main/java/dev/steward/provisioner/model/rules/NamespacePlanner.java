package dev.steward.provisioner.model.rules;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.provisioner.application.rules.ObjectSyncState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Optional;

/** Plans the next step for a model's namespace. It first settles the name, and then creates or repairs the namespace. */
public record NamespacePlanner(ModelUuid uuid, OperatorPolicy policy) {
    /** No watch tells Steward when another party's namespace goes. */
    private static final Duration RECHECK = Duration.ofSeconds(5);

    public NamespacePlan plan(DesiredModel desired, NamespaceStatus state, ObservedNamespaces observed) {
        return settleName(desired, state, observed)
                .or(() -> NamespaceStatus.wantedBy(desired).map(name -> keepNamespace(desired, name, observed)))
                .orElseGet(() -> new NamespacePlan.Report(state, null));
    }

    /** Returns nothing if the name stays as it is. */
    private Optional<NamespacePlan> settleName(
            DesiredModel desired, NamespaceStatus state, ObservedNamespaces observed) {
        var consulted = new ArrayList<ModelName>();
        NamespaceStatus settled = state.settlingName(
                desired,
                name -> {
                    consulted.add(name);
                    return observed.live(name)
                            .filter(ResourceOwner.of(uuid)::owns)
                            .isPresent();
                },
                observed::hasApplications);
        return consulted.stream()
                .filter(name -> !observed.hasRead(name))
                .findFirst()
                .<NamespacePlan>map(NamespacePlan.Observe::new)
                .or(() -> settled.equals(state) ? Optional.empty() : Optional.of(new NamespacePlan.Store(settled)));
    }

    /** Trusts the cache only about a namespace that needs no write, because any change to that one wakes the model. */
    private NamespacePlan keepNamespace(DesiredModel desired, ModelName name, ObservedNamespaces observed) {
        KubernetesObject live = observed.hasRead(name) ? observed.live(name).orElse(null) : observed.cached();
        KubernetesObject manifest = NamespaceManifest.of(uuid, name, policy.allowsPrivilege(desired), live);
        ObjectSyncState found = ObjectSyncState.of(ResourceOwner.of(uuid), ResourceMatcher.DEFAULT, manifest, live);
        if (found != ObjectSyncState.IN_SYNC && !observed.hasRead(name)) {
            return new NamespacePlan.Observe(name);
        }
        return NamespaceStatus.of(name, found)
                .<NamespacePlan>map(
                        status -> new NamespacePlan.Report(status, found == ObjectSyncState.IN_SYNC ? null : RECHECK))
                .orElseGet(() -> new NamespacePlan.Write(manifest, live));
    }
}
