package dev.steward.runtime.work;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.Text;
import dev.steward.runtime.observability.MigrationLocks;
import dev.steward.runtime.outbox.Outbox;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.store.Batcher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Commits outcomes, each fenced by its claim's token. Those that are ready at the same time share a transaction. */
@Component
class OutcomeCommitter {
    /** What woke the key, such as a lock, may need no call to the server that asked for a pause. */
    private static final Duration LONGEST_WAIT_WHEN_WOKEN = Duration.ofSeconds(5);

    private record Ended(Lease claim, Outcome outcome, List<Outbox.Draft> drafts) {}

    private final TransactionTemplate transactions;
    private final WorkTable table;
    private final Outbox outbox;
    private final MigrationLocks locks;
    private final RuntimeProperties.Backoff backoff;
    private final Batcher<Ended, Boolean> together = new Batcher<>(this::tryTogether);

    OutcomeCommitter(
            TransactionTemplate transactions,
            WorkTable table,
            Outbox outbox,
            MigrationLocks locks,
            RuntimeProperties properties) {
        this.transactions = transactions;
        this.table = table;
        this.outbox = outbox;
        this.locks = locks;
        this.backoff = properties.backoff();
    }

    /** Throws {@link LeaseLostException}, having changed nothing, if the lease has ended. */
    void commit(Lease claim, Outcome outcome) {
        var ended = new Ended(
                claim, outcome, outcome.statements().stream().map(outbox::draft).toList());
        if (!together.call(ended)) {
            commitAll(List.of(ended));
        }
    }

    /** If that fails, each tries by itself, and the one at fault learns why. */
    private boolean tryTogether(List<Ended> runs) {
        try {
            commitAll(runs);
            return true;
        } catch (RuntimeException _) {
            return false;
        }
    }

    private void commitAll(List<Ended> runs) {
        List<Lease> claims = runs.stream().map(Ended::claim).toList();
        Set<WorkKey> woken =
                runs.stream().flatMap(run -> run.outcome().wakes().stream()).collect(toSet());
        transactions.executeWithoutResult(_ -> {
            if (!woken.isEmpty()) {
                // The own rows go with the others, to be locked in the common order; that alone is no wake.
                table.wake(
                        Stream.concat(woken.stream(), claims.stream().map(Lease::key))
                                .toList(),
                        Set.of());
            }
            Map<Lease, Long> wakes = table.fence(claims);
            var done = new ArrayList<Lease>();
            var later = new ArrayList<WorkTable.Due>();
            for (Ended run : runs) {
                Lease claim = run.claim();
                Long counted = wakes.get(claim);
                if (counted == null) {
                    throw new LeaseLostException(claim.key());
                }
                long expected = claim.wakes() + (woken.isEmpty() || woken.contains(claim.key()) ? 0 : 1);
                next(claim, run.outcome().next(), counted != expected)
                        .ifPresentOrElse(later::add, () -> done.add(claim));
            }
            for (Ended run : runs) {
                run.outcome().store().run();
                run.outcome().statements().forEach(locks::note);
            }
            outbox.publish(runs.stream().flatMap(run -> run.drafts().stream()).toList());
            table.schedule(later);
            table.remove(done);
        });
    }

    private Optional<WorkTable.Due> next(Lease claim, Outcome.Next next, boolean woken) {
        int failures = next instanceof Outcome.Failed ? claim.failures() + 1 : 0;
        String error = next instanceof Outcome.Failed(String cause, var _) ? Text.reportable(cause) : "";
        Duration delay = switch (next) {
            case Outcome.Done _ -> woken ? Duration.ZERO : null;
            case Outcome.Again(Duration asked) -> woken ? Duration.ZERO : asked;
            case Outcome.Failed(var _, Duration asked) ->
                woken
                        ? Collections.min(List.of(asked, LONGEST_WAIT_WHEN_WOKEN))
                        : Collections.max(List.of(asked, backoff.after(failures)));
        };
        return Optional.ofNullable(delay).map(wait -> new WorkTable.Due(claim, wait, failures, error));
    }
}
