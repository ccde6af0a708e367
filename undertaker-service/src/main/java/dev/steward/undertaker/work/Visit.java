package dev.steward.undertaker.work;

import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.runtime.work.Lease;
import dev.steward.undertaker.cluster.ModelObjects;
import dev.steward.undertaker.cluster.Overtaken;
import dev.steward.undertaker.model.Decision;
import dev.steward.undertaker.model.Failure;
import dev.steward.undertaker.model.Life;
import dev.steward.undertaker.model.Survey;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A round that needs Kubernetes: it looks, decides, and makes the writes decided.
 *
 * <p>A new lock ends a hanging look, and forbids further writes. It does not end a write that is under way, which could
 * otherwise take effect after the lock was acknowledged.
 *
 * @param requireCurrent throws {@link Overtaken} if an event has overruled the life that this round began with
 */
record Visit(Kubernetes kubernetes, Clock clock, ModelUuid uuid, Life life, Lease lease, Runnable requireCurrent) {
    private static final Failure TOO_SLOW =
            new Failure(ClusterException.Kind.UNREACHABLE.reason(), "Kubernetes does not answer");

    Decision make() throws InterruptedException {
        Survey survey = life.survey();
        ModelObjects objects;
        try {
            objects = Errand.run(
                    () -> ModelObjects.read(kubernetes, uuid, life.model().name(), survey),
                    survey.limit(),
                    requireCurrent);
        } catch (ClusterException e) {
            return unseen(failure(e));
        } catch (TimeoutException _) {
            return unseen(TOO_SLOW);
        }
        // A slow look must not end the model by parameters that no longer hold.
        requireCurrent.run();
        Life seen = life.at(clock.instant());
        Decision decision = seen.decide(objects.sighting());
        return decision.actions().isEmpty() ? decision : act(objects, decision, seen.patience());
    }

    private Decision unseen(Failure failure) {
        requireCurrent.run();
        return life.at(clock.instant()).failing(failure);
    }

    private Decision act(ModelObjects objects, Decision decision, @Nullable Duration limit)
            throws InterruptedException {
        Runnable guard = () -> {
            requireCurrent.run();
            lease.require();
        };
        try {
            return Errand.run(() -> objects.carryOut(decision.actions(), guard), limit, () -> {})
                    .map(e -> e.kind() == ClusterException.Kind.STALE
                            ? decision.retrying(failure(e))
                            : decision.failing(failure(e)))
                    .orElse(decision);
        } catch (TimeoutException _) {
            return decision.failing(TOO_SLOW);
        }
    }

    private static Failure failure(ClusterException e) {
        return new Failure(e.kind().reason(), e.getMessage());
    }
}
