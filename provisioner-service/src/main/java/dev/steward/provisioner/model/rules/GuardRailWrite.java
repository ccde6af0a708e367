package dev.steward.provisioner.model.rules;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ForeignManagedFieldFinder;
import dev.steward.kubernetes.ObjectAdoption;
import dev.steward.kubernetes.ResourceMatcher;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A write to one guard rail. */
public sealed interface GuardRailWrite {
    /** Returns the object that is changed, or null if one is created. */
    @Nullable
    KubernetesObject live();

    /**
     * Creates or updates the object.
     *
     * @param additions what others have added, and has to go
     */
    record Apply(
            KubernetesObject manifest,
            @Nullable KubernetesObject live,
            ResourceMatcher matcher,
            List<ForeignManagedFieldFinder.Addition> additions)
            implements GuardRailWrite {}

    /** Gives these keys of a Secret random values, and leaves its other keys alone. */
    record Generate(KubernetesObject manifest, @Nullable KubernetesObject live, List<String> keys)
            implements GuardRailWrite {}

    record Delete(KubernetesObject live) implements GuardRailWrite {}

    record Adopt(ObjectAdoption adoption) implements GuardRailWrite {
        @Override
        public KubernetesObject live() {
            return adoption.live();
        }
    }
}
