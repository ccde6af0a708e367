package dev.steward.undertaker.model;

import static java.util.Objects.requireNonNullElse;

import dev.steward.kubernetes.Digest;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The rounds in a row that have got no further. They back off, and are reported only once that has lasted.
 *
 * @param since when the first of them began
 * @param writes a digest of the last writes that Kubernetes accepted
 */
public record Attempt(Instant since, @Nullable String writes) {
    /** A failure that passes within this time is not reported. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    /**
     * Notes how a round has ended. Writes that were accepted and are needed again count as a failure, as when a delete is
     * answered with 404 or a webhook undoes a patch.
     */
    public static Decision note(Life life, Decision decision) {
        Attempt last = life.progress().attempt();
        if (decision.failure() != null) {
            return decision.attempting(requireNonNullElse(last, new Attempt(life.time(), null)));
        }
        if (decision.actions().isEmpty()) {
            return decision.attempting(null);
        }
        String writes = Digest.of(decision.actions().toString());
        return last != null && writes.equals(last.writes)
                ? decision.failing(new Failure(
                        Failure.REFUSED,
                        "The request to " + decision.actions().getFirst().describe() + " has had no effect"))
                : decision.attempting(new Attempt(life.time(), writes));
    }

    /** Returns whether the decision tells only of a failure that may yet pass, so that the last report can stand. */
    static boolean isBriefFailure(Life before, Decision decision) {
        Attempt attempt = decision.progress().attempt();
        return decision.failure() != null
                && attempt != null
                && before.time().isBefore(attempt.since.plus(GRACE))
                && decision.progress().stage() == before.progress().stage();
    }
}
