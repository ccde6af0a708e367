package dev.steward.runtime.work;

import dev.steward.events.Text;
import dev.steward.runtime.insight.Locks;
import dev.steward.runtime.outbox.Outbox;
import dev.steward.runtime.settings.RuntimeProperties;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Commits an outcome, fenced by the claim's token. */
@Component
class Completion {
    private final TransactionTemplate transactions;
    private final WorkTable table;
    private final Outbox outbox;
    private final Locks locks;
    private final RuntimeProperties.Backoff backoff;

    Completion(
            TransactionTemplate transactions,
            WorkTable table,
            Outbox outbox,
            Locks locks,
            RuntimeProperties properties) {
        this.transactions = transactions;
        this.table = table;
        this.outbox = outbox;
        this.locks = locks;
        this.backoff = properties.backoff();
    }

    /** Throws {@link LeaseLostException}, having changed nothing, if the lease has ended. */
    void commit(Claim claim, Outcome outcome) {
        transactions.executeWithoutResult(_ -> {
            long expectedWakes = claim.wakes();
            if (!outcome.wakes().isEmpty()) {
                // The own row goes with the others, to be locked in the common order; that alone is no wake.
                table.wake(
                        Stream.concat(outcome.wakes().stream(), Stream.of(claim.key()))
                                .toList(),
                        Set.of());
                expectedWakes += outcome.wakes().contains(claim.key()) ? 0 : 1;
            }
            long wakes = table.fence(claim).orElseThrow(() -> new LeaseLostException(claim.key()));
            outcome.store().run();
            outcome.statements().forEach(outbox::publish);
            outcome.statements().forEach(locks::note);
            scheduleNext(claim, outcome.next(), wakes != expectedWakes);
        });
    }

    private void scheduleNext(Claim claim, Outcome.Next next, boolean woken) {
        int failures = next instanceof Outcome.Failed ? claim.failures() + 1 : 0;
        String error = next instanceof Outcome.Failed(String cause) ? Text.reportable(cause) : null;
        if (woken) {
            table.schedule(claim, Duration.ZERO, failures, error);
            return;
        }
        switch (next) {
            case Outcome.Done _ -> table.remove(claim);
            case Outcome.Again(Duration delay) -> table.schedule(claim, delay, failures, error);
            case Outcome.Failed _ -> table.schedule(claim, backoff.after(failures), failures, error);
        }
    }
}
