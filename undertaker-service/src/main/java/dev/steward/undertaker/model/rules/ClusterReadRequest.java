package dev.steward.undertaker.model.rules;

import dev.steward.events.value.ModelStorage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a run must read from Kubernetes.
 *
 * @param dying whether to read all that a destroy depends on, and not only the namespace
 * @param storage what the destroy is to do with the volumes, once that is chosen
 * @param namespaces the names to look under. A destroy also takes any other namespace that has the model's labels.
 * @param claims the UIDs of the claims that the model is known to have had
 * @param volumes the names of the volumes that the model had at the last read
 * @param search which of the applications' objects to search for finalizers
 * @param freshVolumes whether every volume must come from the API server, and none from a cache
 */
public record ClusterReadRequest(
        boolean dying,
        @Nullable ModelStorage storage,
        List<String> namespaces,
        Set<String> claims,
        Set<String> volumes,
        Search search,
        boolean freshVolumes) {
    /** Applications that go sooner than this are not worth a search for finalizers. */
    private static final Duration SLOW_DRAIN = Duration.ofSeconds(5);

    /** An ordinary application has gone by then, even if its pods use all of Kubernetes' default grace period. */
    private static final Duration STUCK_DRAIN = Duration.ofSeconds(35);

    /** Each kind costs a listing, so the search widens only as applications take longer to go. */
    public enum Search {
        NONE,
        /** The kinds that units are made of. */
        UNITS,
        /** Also the other kinds that an application may state by default. */
        ALL_KINDS
    }

    static ClusterReadRequest forNamespace(ModelLifecyclePlanningContext context) {
        return new ClusterReadRequest(
                false, null, context.events().namespaces(), Set.of(), Set.of(), Search.NONE, false);
    }

    static ClusterReadRequest forDestroy(ModelLifecyclePlanningContext context, boolean freshVolumes) {
        ModelLifecycleState state = context.state();
        return new ClusterReadRequest(
                true,
                context.dying().storage(),
                context.events().namespaces(),
                Set.copyOf(state.claims()),
                state.volumes(),
                searchFor(state.drain(), context.now()),
                freshVolumes);
    }

    private static Search searchFor(ApplicationRemovalProgress drain, Instant now) {
        if (drain.hasTakenLongerThan(STUCK_DRAIN, now)) {
            return Search.ALL_KINDS;
        }
        return drain.hasTakenLongerThan(SLOW_DRAIN, now) ? Search.UNITS : Search.NONE;
    }
}
