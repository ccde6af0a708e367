package dev.steward.provisioner.model;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.cache.InformerCacheIndex;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.GuardRail;
import dev.steward.provisioner.model.rules.GuardRailAdoption;
import dev.steward.provisioner.model.rules.GuardRailHistory;
import dev.steward.provisioner.model.rules.GuardRailMarkers;
import dev.steward.provisioner.model.rules.GuardRailPlan;
import dev.steward.provisioner.model.rules.GuardRailProblem;
import dev.steward.provisioner.model.rules.GuardRailRenderer;
import dev.steward.provisioner.model.rules.GuardRailState;
import dev.steward.provisioner.model.rules.GuardRailWrite;
import dev.steward.runtime.work.ReconcileOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings one model's guard rails into force in one run. It goes through all of them, whatever becomes of each, and again
 * until it has nothing to write. So it also sees a Service or a source that has changed during its writes.
 */
final class GuardRailReconcileLoop {
    /** After so many passes the run backs off, so that a fight with another writer cannot keep a runner busy. */
    private static final int MOST_PASSES = 6;

    private static final List<ObjectRef> KINDS = Stream.concat(
                    GuardRailMarkers.TYPES.stream(), Stream.of(ResourceType.SERVICE))
            .map(type -> type.ref(""))
            .toList();

    /** @param next how the run has to go on, or null if the problems decide that */
    record Result(
            GuardRailHistory history,
            List<GuardRailProblem> problems,
            @Nullable ReconcileOutcome next) {}

    private final DesiredModel desired;
    private final GuardRailState stored;
    private final ClusterApi cluster;
    private final ClusterCache cache;
    private final GuardRailWriteExecutor executor;
    private final Instant now;
    private final Map<ObjectRef, GuardRailProblem> failed = new HashMap<>();
    private final Set<ObjectRef> conflicts = new HashSet<>();
    private GuardRailHistory history;
    private @Nullable ReconcileOutcome backoff;
    private boolean mustStoreWarning;

    GuardRailReconcileLoop(
            DesiredModel desired,
            GuardRailState stored,
            ClusterApi cluster,
            ClusterCache cache,
            GuardRailWriteExecutor executor,
            Instant now) {
        this.desired = desired;
        this.stored = stored;
        this.cluster = cluster;
        this.cache = cache;
        this.executor = executor;
        this.now = now;
        this.history = stored.history();
    }

    Result run(GuardRailRenderer renderer, GuardRailAdoption adoption) throws InterruptedException {
        try {
            cache.awaitCurrent(KINDS);
        } catch (ClusterException e) {
            var problem =
                    new GuardRailProblem(e.kind().reason(), "The guard rails cannot be read. " + e.getMessage(), true);
            return new Result(history, List.of(problem), ReconcileOutcome.failed(problem.message(), e.retryAfter()));
        }
        var index = new InformerCacheIndex(cache);
        String namespace = renderer.namespace().name();
        for (int number = 1; ; number++) {
            var pass = new Pass(adoption, number == MOST_PASSES);
            List<GuardRail> rails = renderer.render(index.exposedServicesIn(namespace), index.guardRailsIn(namespace));
            rails.forEach(pass::reconcile);
            history = history.afterObserving(rails, pass.inForce);
            if (!pass.hasWritten) {
                return new Result(
                        history.withMissingSources(pass.missingSources, now),
                        pass.problems,
                        mustStoreWarning ? ReconcileOutcome.again(Duration.ZERO) : backoff);
            }
        }
    }

    /** What one pass has found. The last one writes nothing. */
    private final class Pass {
        private final GuardRailAdoption adoption;
        private final boolean isLast;
        private final List<GuardRailProblem> problems = new ArrayList<>();
        private final Set<ObjectRef> inForce = new HashSet<>();
        private final List<String> missingSources = new ArrayList<>();
        private boolean hasWritten;

        Pass(GuardRailAdoption adoption, boolean isLast) {
            this.adoption = adoption;
            this.isLast = isLast;
        }

        void reconcile(GuardRail rail) {
            GuardRailProblem earlier = failed.get(rail.ref());
            if (earlier != null) {
                problems.add(earlier);
                return;
            }
            try {
                carryOut(rail, plan(rail));
            } catch (ClusterException e) {
                fail(rail, e.kind().reason(), e.getMessage(), e.retryAfter());
            }
        }

        private GuardRailPlan plan(GuardRail rail) {
            GuardRailPlan cached =
                    adoption.plan(rail, (type, namespace, name) -> cache.get(namespace, type.ref(name)), history);
            boolean needsRead = cached instanceof GuardRailPlan.Write write
                    && stored.allowsWrites(desired)
                    && (write.needsFreshRead() || stored.hasProblem() || conflicts.contains(rail.ref()));
            return needsRead ? adoption.plan(rail, cluster::get, history) : cached;
        }

        private void carryOut(GuardRail rail, GuardRailPlan plan) {
            switch (plan) {
                case GuardRailPlan.InForce(var missingSource) -> {
                    inForce.add(rail.ref());
                    Optional.ofNullable(missingSource).ifPresent(missingSources::add);
                }
                case GuardRailPlan.Wait(Reason reason, String message) ->
                    problems.add(new GuardRailProblem(reason, message, rail.holdsPods()));
                case GuardRailPlan.Write _
                when !stored.allowsWrites(desired) ->
                    problems.add(GuardRailProblem.deferred(rail.ref(), desired, rail.holdsPods()));
                case GuardRailPlan.Write write -> write(rail, write);
            }
        }

        private void write(GuardRail rail, GuardRailPlan.Write write) {
            String loss = write.loss();
            if (loss != null && !stored.history().hasAnnounced(rail.ref(), loss)) {
                history = history.announcing(rail.ref(), loss, now);
                mustStoreWarning = true;
                problems.add(new GuardRailProblem(Reason.GUARD_RAILS_PENDING, loss, true));
            } else if (isLast) {
                fail(rail, Reason.CLUSTER_REFUSED, "Someone keeps changing it while Steward writes it", Duration.ZERO);
            } else {
                executor.execute(write.action())
                        .ifPresentOrElse(failure -> handle(rail, failure), () -> note(rail, write));
            }
        }

        private void note(GuardRail rail, GuardRailPlan.Write write) {
            hasWritten = true;
            if (write.repair() != null) {
                history = history.withWarning(Reason.REPAIRED, write.repair(), now);
            }
            if (write.action() instanceof GuardRailWrite.Delete) {
                history = history.afterDeleting(rail.ref());
            }
        }

        /** After a first conflict, the next pass reads the object from the server. */
        private void handle(GuardRail rail, GuardRailWriteExecutor.Failure failure) {
            ClusterException cause = failure.cause();
            if (cause.kind() == ClusterException.Kind.STALE && conflicts.add(rail.ref())) {
                hasWritten = true;
            } else {
                fail(rail, cause.kind().reason(), failure.message(), cause.retryAfter());
            }
        }

        private void fail(GuardRail rail, Reason reason, String cause, Duration retryAfter) {
            var problem = new GuardRailProblem(reason, rail.ref() + ": " + cause, rail.holdsPods());
            failed.put(rail.ref(), problem);
            problems.add(problem);
            backoff = ReconcileOutcome.failed(problem.message(), retryAfter);
        }
    }
}
