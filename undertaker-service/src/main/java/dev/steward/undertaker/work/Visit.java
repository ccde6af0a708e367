package dev.steward.undertaker.work;

import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ClusterException;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.undertaker.cluster.ModelObjects;
import dev.steward.undertaker.cluster.Overtaken;
import dev.steward.undertaker.cluster.Watches;
import dev.steward.undertaker.model.Decision;
import dev.steward.undertaker.model.Failure;
import dev.steward.undertaker.model.Life;
import dev.steward.undertaker.model.Model;
import dev.steward.undertaker.model.Survey;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A round that needs Kubernetes: it looks, decides, and makes the writes decided. It ends with {@link Overtaken} as soon
 * as an event overrules it, which it checks while a call hangs, when it has decided, and before each write.
 *
 * @param latest reads the model as it is stored now
 */
record Visit(
        ClusterClient kubernetes,
        Watches watches,
        Clock clock,
        ModelUuid uuid,
        Life life,
        ReconcileContext lease,
        Supplier<Model> latest) {
    private static final Failure TOO_SLOW =
            new Failure(ClusterException.Kind.UNREACHABLE.reason(), "Kubernetes does not answer");

    /** The objects that a decision rests on. */
    private record Look(ModelObjects objects, Decision decision) {}

    Decision make() throws InterruptedException {
        Survey survey = life.survey();
        Look look;
        try {
            look = Errand.run(() -> look(survey, false), survey.limit(), this::requireCurrent);
        } catch (ClusterException e) {
            return unseen(ModelObjects.failure("", e));
        } catch (TimeoutException _) {
            return unseen(TOO_SLOW);
        }
        requireCurrent();
        Decision decision = look.decision();
        return decision.actions().isEmpty()
                ? decision
                : act(look.objects(), decision, life.at(clock.instant()).patience());
    }

    private Look look(Survey survey, boolean fresh) throws InterruptedException {
        var objects = ModelObjects.read(kubernetes, watches, uuid, survey, fresh);
        Decision decision = life.at(clock.instant()).decide(objects.sighting());
        return objects.hasCachedVolumes() && decision.needsFreshVolumes()
                ? look(survey, true)
                : new Look(objects, decision);
    }

    private Decision unseen(Failure failure) {
        requireCurrent();
        return life.at(clock.instant()).failing(failure);
    }

    private Decision act(ModelObjects objects, Decision decision, @Nullable Duration limit)
            throws InterruptedException {
        Runnable guard = () -> {
            requireCurrent();
            lease.requireLease();
        };
        try {
            return Errand.run(() -> objects.carryOut(decision.actions(), guard), limit, () -> endIf(Model::cutsShort))
                    .map(decision::failing)
                    .orElse(decision);
        } catch (TimeoutException _) {
            return decision.failing(TOO_SLOW);
        }
    }

    private void requireCurrent() {
        endIf(Model::overrules);
    }

    private void endIf(BiPredicate<Model, Model> overtakes) {
        if (overtakes.test(latest.get(), life.model())) {
            throw new Overtaken();
        }
    }
}
