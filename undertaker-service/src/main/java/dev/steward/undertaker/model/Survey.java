package dev.steward.undertaker.model;

import dev.steward.events.value.ModelStorage;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a round has to look at.
 *
 * @param dying the round reads all that a destroy depends on, and not only the namespace
 * @param storage what the destroy is to do with the volumes, once that is chosen
 * @param namespaces the names to look under. A destroy also takes any other namespace that has the model's labels.
 * @param claims the UIDs of the claims that the model is known to have had
 * @param volumes the names of the volumes that it had at the last look
 * @param search which of the applications' objects are searched for finalizers
 * @param limit how long the look may take, where a deadline depends on it
 */
public record Survey(
        boolean dying,
        @Nullable ModelStorage storage,
        List<String> namespaces,
        Set<String> claims,
        Set<String> volumes,
        Search search,
        @Nullable Duration limit) {
    /** Each kind costs a listing, so the search widens only as applications take longer to go. */
    public enum Search {
        NONE,
        /** The kinds that units are made of. */
        UNITS,
        /** Also the other kinds that an application may state by default. */
        ALL_KINDS
    }
}
