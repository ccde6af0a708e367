package dev.steward.provisioner.model.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.AdoptionConsent;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.provisioner.application.rules.ObjectSyncState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Plans the next step for a model's namespace. It first settles the name, and then creates or repairs the namespace. */
public record NamespacePlanner(ModelUuid uuid, OperatorPolicy policy, LivingModels living) {
    /** No watch tells Steward when another party's object goes. */
    static final Duration RECHECK = Duration.ofSeconds(5);

    public NamespacePlan plan(DesiredModel desired, NamespaceStatus state, ObservedNamespaces observed) {
        return settleName(desired, state, observed)
                .or(() ->
                        NamespaceStatus.watchedFor(desired).map(name -> keepNamespace(desired, state, name, observed)))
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

    /**
     * Trusts the cache about a namespace that needs no write, because any change to that one wakes the model. Under a lock
     * it uses nothing else, so that a cluster that hangs cannot delay the answer to the lock.
     */
    private NamespacePlan keepNamespace(
            DesiredModel desired, NamespaceStatus state, ModelName name, ObservedNamespaces observed) {
        if (desired.isLocked() && !observed.isCacheCurrent()) {
            return new NamespacePlan.Report(state, RECHECK);
        }
        KubernetesObject live = observed.hasRead(name) ? observed.live(name).orElse(null) : observed.cached();
        KubernetesObject manifest =
                NamespaceManifest.of(requireNonNull(desired.created()), policy.allowsPrivilege(desired), live);
        ObjectSyncState found = ObjectSyncState.of(ResourceOwner.of(uuid), ResourceMatcher.DEFAULT, manifest, live);
        boolean needsNoRead = found == ObjectSyncState.IN_SYNC
                || desired.isLocked()
                || (found == ObjectSyncState.MISSING && state.isAboutToCreate());
        if (!needsNoRead && !observed.hasRead(name)) {
            return new NamespacePlan.Observe(name);
        }
        if (live == null) {
            return create(desired, state, manifest);
        }
        return switch (found) {
            case IN_SYNC -> new NamespacePlan.KeepGuardRails(state.found(name, found), live, List.of());
            case OUT_OF_SYNC ->
                state.guardRails().allowsWrites(desired)
                        ? new NamespacePlan.Write(manifest, live)
                        : new NamespacePlan.KeepGuardRails(
                                state.found(name, found),
                                live,
                                List.of(GuardRailProblem.deferred(live.ref(), desired, true)));
            case FOREIGN -> adopt(desired, state, manifest, live);
            default -> new NamespacePlan.Report(state.found(name, found), RECHECK);
        };
    }

    /** A model that is not running adopts nothing, so that a retired one cannot take a namespace and then delete it. */
    private NamespacePlan adopt(
            DesiredModel desired, NamespaceStatus state, KubernetesObject manifest, KubernetesObject live) {
        Optional<ModelUuid> holder = living.holderOf(live);
        String detail;
        if (holder.isPresent()) {
            detail = "It belongs to the model " + holder.get();
        } else if (live.isTerminating()) {
            detail = "It is being deleted";
        } else if (!AdoptionConsent.isGiven(live, uuid)) {
            detail = AdoptionConsent.advice(live.name(), uuid);
        } else if (desired.isLocked() || desired.runState().state() != ModelRunState.RUNNING) {
            detail = "It will be adopted once the model runs and is not being migrated";
        } else {
            return new NamespacePlan.Adopt(NamespaceManifest.adoptionOf(live, manifest, uuid));
        }
        return new NamespacePlan.Report(state.taken(new ModelName(live.name()), detail), RECHECK);
    }

    private static NamespacePlan create(DesiredModel desired, NamespaceStatus state, KubernetesObject manifest) {
        GuardRailState rails = state.guardRails();
        if (desired.isLocked()) {
            // The cache lacks another party's namespace too, so the namespace's own state stays.
            GuardRailProblem problem = GuardRailProblem.deferred(manifest.ref(), desired, true);
            return new NamespacePlan.Report(
                    state.with(rails.withoutNamespace(problem.reason(), problem.message())), null);
        }
        if (rails.stage() == GuardRailState.Stage.NEW) {
            return new NamespacePlan.Store(state.with(rails.at(GuardRailState.Stage.SETTING_UP)));
        }
        // Someone else may take the name while the model does not run.
        return rails.allowsWrites(desired)
                ? new NamespacePlan.Write(manifest, null)
                : new NamespacePlan.Report(
                        state.found(new ModelName(manifest.name()), ObjectSyncState.MISSING), RECHECK);
    }
}
