package dev.steward.undertaker.model;

import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a round has to look at. The namespace is always read.
 *
 * @param dying so is everything that a destroy depends on
 * @param claims the UIDs of the claims that the model is known to have had
 * @param thorough cluster-scoped objects are listed even while the namespace is being deleted
 * @param draining the model is yet to be empty, and had nothing outside its namespace, so that can wait
 * @param search which of the applications' objects are searched for finalizers
 * @param limit how long the look may take, where a deadline depends on it
 */
public record Survey(
        boolean dying,
        Set<String> claims,
        boolean thorough,
        boolean draining,
        Search search,
        @Nullable Duration limit) {
    static final Survey ALIVE = new Survey(false, Set.of(), false, false, Search.NONE, null);

    /** Each kind costs a listing, so the search widens only as applications take longer to go. */
    public enum Search {
        NONE,
        /** The kinds that units are made of. */
        UNITS,
        /** Also the other kinds that an application may state by default. */
        ALL_KINDS
    }

    public boolean listsClusterScoped(boolean namespaceIsTerminating) {
        return !draining && (thorough || !namespaceIsTerminating);
    }
}
