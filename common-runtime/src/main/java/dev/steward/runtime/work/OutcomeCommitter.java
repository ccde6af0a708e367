package dev.steward.runtime.work;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.SafeText;
import dev.steward.runtime.observability.ModelMigrationLockTable;
import dev.steward.runtime.outbox.Outbox;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.store.DatabaseCallBatcher;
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

/**
 * Commits outcomes, each only if its lease still holds. Outcomes that are ready at the same time share a transaction.
 */
@Component
class OutcomeCommitter {
    /**
     * The most of a server's Retry-After that a woken key waits, because work such as a lock may need no call to that
     * server.
     */
    private static final Duration LONGEST_WAIT_WHEN_WOKEN = Duration.ofSeconds(5);

    private record EndedRun(WorkQueueLease lease, ReconcileOutcome outcome, List<Outbox.Draft> drafts) {}

    private final TransactionTemplate transactions;
    private final WorkQueueTable table;
    private final Outbox outbox;
    private final ModelMigrationLockTable locks;
    private final RuntimeProperties.Backoff backoff;
    private final DatabaseCallBatcher<EndedRun, Boolean> batcher = new DatabaseCallBatcher<>(this::tryCommitAll);

    OutcomeCommitter(
            TransactionTemplate transactions,
            WorkQueueTable table,
            Outbox outbox,
            ModelMigrationLockTable locks,
            RuntimeProperties properties) {
        this.transactions = transactions;
        this.table = table;
        this.outbox = outbox;
        this.locks = locks;
        this.backoff = properties.backoff();
    }

    /** Commits the outcome. If the lease has ended, it changes nothing and throws {@link ReconcileCancelledException}. */
    void commit(WorkQueueLease lease, ReconcileOutcome outcome) {
        var ended = new EndedRun(
                lease, outcome, outcome.statements().stream().map(outbox::draft).toList());
        if (!batcher.call(ended)) {
            commitAll(List.of(ended));
        }
    }

    /**
     * Returns false if the shared transaction fails. Each run then commits alone, so only the one at fault gets the
     * error.
     */
    private boolean tryCommitAll(List<EndedRun> runs) {
        try {
            commitAll(runs);
            return true;
        } catch (RuntimeException _) {
            return false;
        }
    }

    private void commitAll(List<EndedRun> runs) {
        List<WorkQueueLease> leases = runs.stream().map(EndedRun::lease).toList();
        Set<WorkKey> woken =
                runs.stream().flatMap(run -> run.outcome().wakes().stream()).collect(toSet());
        transactions.executeWithoutResult(_ -> {
            if (!woken.isEmpty()) {
                // One statement locks the woken rows and the runs' own rows, in the order that all transactions use.
                // That adds 1 to each run's own wake counter, which must not count as a wake.
                table.wake(
                        Stream.concat(woken.stream(), leases.stream().map(WorkQueueLease::key))
                                .toList(),
                        Set.of());
            }
            Map<WorkQueueLease, Long> wakes = table.fence(leases);
            var done = new ArrayList<WorkQueueLease>();
            var later = new ArrayList<WorkQueueTable.NextRun>();
            for (EndedRun run : runs) {
                WorkQueueLease lease = run.lease();
                Long actualWakes = wakes.get(lease);
                if (actualWakes == null) {
                    throw new ReconcileCancelledException(lease.key(), ReconcileCancelledException.Trigger.LEASE_LOST);
                }
                long expectedWakes = lease.wakes() + (woken.isEmpty() || woken.contains(lease.key()) ? 0 : 1);
                nextRun(lease, run.outcome().next(), actualWakes != expectedWakes)
                        .ifPresentOrElse(later::add, () -> done.add(lease));
            }
            for (EndedRun run : runs) {
                run.outcome().store().run();
                run.outcome().statements().forEach(locks::note);
            }
            outbox.publish(runs.stream().flatMap(run -> run.drafts().stream()).toList());
            table.schedule(later);
            table.remove(done);
        });
    }

    private Optional<WorkQueueTable.NextRun> nextRun(WorkQueueLease lease, ReconcileOutcome.Next next, boolean woken) {
        int failures = next instanceof ReconcileOutcome.Failed ? lease.failures() + 1 : 0;
        String error = next instanceof ReconcileOutcome.Failed(String cause, var _) ? SafeText.reportable(cause) : "";
        Duration delay = switch (next) {
            case ReconcileOutcome.Done _ -> woken ? Duration.ZERO : null;
            case ReconcileOutcome.Again(Duration asked) -> woken ? Duration.ZERO : asked;
            case ReconcileOutcome.Failed(var _, Duration asked) ->
                woken
                        ? Collections.min(List.of(asked, LONGEST_WAIT_WHEN_WOKEN))
                        : Collections.max(List.of(asked, backoff.after(failures)));
        };
        return Optional.ofNullable(delay).map(wait -> new WorkQueueTable.NextRun(lease, wait, failures, error));
    }
}
