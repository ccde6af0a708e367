package dev.steward.provisioner.model;

import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelName;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.ObjectAdoption;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.GuardRailAdoption;
import dev.steward.provisioner.model.rules.GuardRailProblem;
import dev.steward.provisioner.model.rules.GuardRailRenderer;
import dev.steward.provisioner.model.rules.GuardRailSettings;
import dev.steward.provisioner.model.rules.GuardRailState;
import dev.steward.provisioner.model.rules.NamespacePlan;
import dev.steward.provisioner.model.rules.NamespacePlanner;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.provisioner.model.rules.ObservedNamespaces;
import dev.steward.runtime.work.ReconcileOutcome;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles, creates or repairs one model's namespace in one run, and then goes on to its guard rails. */
final class NamespaceReconcileLoop {
    private static final String LABELS_DROPPED = "It cannot be adopted, because Kubernetes drops the model's labels";

    record Result(NamespaceStatus status, ReconcileOutcome next, boolean hasWrittenNamespace) {}

    private final DesiredModel desired;
    private final NamespacePlanner planner;
    private final GuardRailSettings settings;
    private final ClusterApi cluster;
    private final ClusterCache cache;
    private final GuardRailWriteExecutor executor;
    private final Clock clock;

    private boolean hasWritten;

    NamespaceReconcileLoop(
            DesiredModel desired,
            NamespacePlanner planner,
            GuardRailSettings settings,
            ClusterApi cluster,
            ClusterCache cache,
            GuardRailWriteExecutor executor,
            Clock clock) {
        this.desired = desired;
        this.planner = planner;
        this.settings = settings;
        this.cluster = cluster;
        this.cache = cache;
        this.executor = executor;
        this.clock = clock;
    }

    Result run(NamespaceStatus stored, boolean hasApplications) throws InterruptedException {
        boolean isCacheCurrent = cache.isCurrent();
        KubernetesObject cached = NamespaceStatus.watchedFor(desired)
                .filter(_ -> isCacheCurrent)
                .flatMap(name -> cache.get("", ResourceType.NAMESPACE.ref(name.value())))
                .orElse(null);
        return step(
                stored.following(desired), new ObservedNamespaces(cached, isCacheCurrent, Map.of(), hasApplications));
    }

    private Result step(NamespaceStatus state, ObservedNamespaces observed) throws InterruptedException {
        return switch (planner.plan(desired, state, observed)) {
            case NamespacePlan.Observe(ModelName name) -> observe(state, observed, name);
            case NamespacePlan.Store(NamespaceStatus status) -> result(status, ReconcileOutcome.again(Duration.ZERO));
            case NamespacePlan.Adopt(ObjectAdoption adoption) -> adopt(state, observed, adoption);
            case NamespacePlan.Write(KubernetesObject manifest, var live)
            when live == null && manifest.name().equals(settings.secretSource()) ->
                result(state.reservedAsSecretSource(new ModelName(manifest.name())), ReconcileOutcome.done());
            case NamespacePlan.Write _ when hasWritten -> result(state, ReconcileOutcome.again(Duration.ZERO));
            case NamespacePlan.Write write -> write(state, observed, write);
            case NamespacePlan.KeepGuardRails(NamespaceStatus status, KubernetesObject namespace, var problems) ->
                keepGuardRails(status, namespace, problems, null);
            case NamespacePlan.Report(NamespaceStatus status, var recheck) ->
                result(status, recheck == null ? ReconcileOutcome.done() : ReconcileOutcome.again(recheck));
        };
    }

    private Result observe(NamespaceStatus state, ObservedNamespaces observed, ModelName name)
            throws InterruptedException {
        Optional<KubernetesObject> namespace;
        try {
            namespace = cluster.get(ResourceType.NAMESPACE, "", name.value());
        } catch (ClusterException e) {
            return failedWithoutNamespace(state.afterFailedRead(e.getMessage(), clock.instant()), name, e);
        }
        return step(state, observed.with(name, namespace));
    }

    private Result adopt(NamespaceStatus state, ObservedNamespaces observed, ObjectAdoption adoption)
            throws InterruptedException {
        var name = new ModelName(adoption.live().name());
        KubernetesObject adopted;
        try {
            adopted = executor.writer().adopt(adoption.live(), adoption);
        } catch (ClusterException e) {
            boolean hasChanged = e.kind() == ClusterException.Kind.STALE;
            return result(
                    hasChanged ? state : state.taken(name, "It cannot be adopted. " + e.getMessage()), backoff(e));
        }
        // A webhook may have taken the labels off again.
        return ResourceOwner.of(planner.uuid()).owns(adopted)
                ? step(state, observed.with(name, Optional.of(adopted)))
                : result(state.taken(name, LABELS_DROPPED), ReconcileOutcome.failed(LABELS_DROPPED));
    }

    private Result write(NamespaceStatus state, ObservedNamespaces observed, NamespacePlan.Write write)
            throws InterruptedException {
        var name = new ModelName(write.manifest().name());
        KubernetesObject live = write.live();
        KubernetesObject written;
        try {
            written = live == null
                    ? executor.writer().create(write.manifest(), ResourceMatcher.DEFAULT)
                    : executor.writer()
                            .apply(write.manifest(), live, ResourceMatcher.DEFAULT, UnaryOperator.identity());
        } catch (ClusterException e) {
            if (e.isAlreadyExists() && !observed.hasRead(name)) {
                return observe(state, observed, name);
            }
            NamespaceStatus status = write.afterFailure(state, e.getMessage(), clock.instant());
            return live == null
                    ? failedWithoutNamespace(status, name, e)
                    : keepGuardRails(status, live, List.of(problem(name, e)), backoff(e));
        }
        hasWritten = true;
        return step(write.afterSuccess(state, clock.instant()), observed.with(name, Optional.of(written)));
    }

    private Result keepGuardRails(
            NamespaceStatus state,
            KubernetesObject namespace,
            List<GuardRailProblem> namespaceProblems,
            @Nullable ReconcileOutcome namespaceBackoff)
            throws InterruptedException {
        GuardRailReconcileLoop.Result found = new GuardRailReconcileLoop(
                        desired, state.guardRails(), cluster, cache, executor, clock.instant())
                .run(
                        new GuardRailRenderer(requireNonNull(desired.created()), namespace, settings),
                        new GuardRailAdoption(planner.uuid(), namespace, planner.living()));
        List<GuardRailProblem> problems = Stream.concat(namespaceProblems.stream(), found.problems().stream())
                .toList();
        Instant now = clock.instant();
        GuardRailState rails = state.guardRails().with(found.history()).after(problems, namespace.uid(), now);
        ReconcileOutcome next = Optional.ofNullable(found.next())
                .or(() -> Optional.ofNullable(namespaceBackoff))
                .or(() -> rails.recheck(problems, now).map(ReconcileOutcome::again))
                .orElseGet(ReconcileOutcome::done);
        return result(state.with(rails), next);
    }

    private Result failedWithoutNamespace(NamespaceStatus status, ModelName name, ClusterException failure) {
        GuardRailState rails = status.guardRails().after(List.of(problem(name, failure)), "", clock.instant());
        return result(status.with(rails), backoff(failure));
    }

    private Result result(NamespaceStatus status, ReconcileOutcome next) {
        return new Result(status, next, hasWritten);
    }

    private static GuardRailProblem problem(ModelName name, ClusterException failure) {
        return new GuardRailProblem(
                failure.kind().reason(), ResourceType.NAMESPACE.ref(name.value()) + ": " + failure.getMessage(), true);
    }

    private static ReconcileOutcome backoff(ClusterException failure) {
        return ReconcileOutcome.failed(failure.getMessage(), failure.retryAfter());
    }
}
