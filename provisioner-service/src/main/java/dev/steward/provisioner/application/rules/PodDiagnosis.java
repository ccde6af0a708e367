package dev.steward.provisioner.application.rules;

import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.SecretOrConfigMapReference;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Explains why a workload's or a Job's pods do not run. Units and stated objects get the same diagnosis. */
public record PodDiagnosis(ObservedObject workload, List<ObservedPod> pods, ObservedApplication observed) {
    /** Returns the condition of an object that refers to a Secret which the application may not read. */
    public static Condition forbidden(SecretOrConfigMapReference use, ObservedObject user) {
        Condition condition = Condition.blocked(
                Reason.SECRET_FORBIDDEN,
                "The Secret " + use.name() + " is another application's, or a service account's token");
        return user.isStated() ? condition.about(user.ref()) : condition;
    }

    static Condition missing(SecretOrConfigMapReference reference, String lead) {
        return Condition.waiting(
                        reference.isSecret() ? Reason.SECRET_MISSING : Reason.CONFIG_MAP_MISSING,
                        lead + reference.describe())
                .polled();
    }

    /** Returns nothing while the pods are starting normally. */
    Optional<Condition> cause() {
        return missingReference()
                .or(() -> first(Unit.Status.ERROR).map(this::failing))
                .or(this::refused)
                .or(this::unboundClaim)
                .or(() -> first(Unit.Status.BLOCKED).map(pod -> Condition.waiting(Reason.UNSCHEDULABLE, explain(pod))));
    }

    private Optional<Condition> missingReference() {
        return observed.firstMissing(workload, SecretOrConfigMapReference.Need.REQUIRED)
                .flatMap(reference -> unready().findFirst().map(pod -> missing(reference, label(pod) + " waits for ")));
    }

    private Condition failing(ObservedPod pod) {
        return Condition.error(
                Reason.UNIT_FAILING,
                observed.firstMissing(workload, SecretOrConfigMapReference.Need.FOR_PULLING)
                        .map(secret -> explain(pod) + ". The image pull Secret " + secret.name() + " is missing")
                        .orElse(explain(pod)));
    }

    private Optional<Condition> refused() {
        return Optional.ofNullable(workload.podRefusal())
                .filter(_ -> pods.size() < workload.targetReplicas())
                .map(cause -> Condition.error(Reason.PODS_REFUSED, cause));
    }

    /**
     * A claim that waits for its first consumer stays unbound while the pod finds no node, so the pod's message may
     * give the cause.
     */
    private Optional<Condition> unboundClaim() {
        return unready()
                .flatMap(pod -> pod.claims().stream()
                        .flatMap(name -> observed.claims().named(name).stream())
                        .filter(claim -> !claim.isBound())
                        .map(claim -> Condition.waiting(
                                Reason.CLAIM_UNBOUND,
                                StatusMessagePhrases.explained(
                                        claim + " is not bound",
                                        claim.warning().isEmpty() ? pod.message() : claim.warning()))))
                .findFirst();
    }

    private Stream<ObservedPod> unready() {
        return pods.stream().filter(pod -> !pod.isReady() && !pod.isTerminating());
    }

    private Optional<ObservedPod> first(Unit.Status status) {
        return pods.stream().filter(pod -> pod.status() == status).findFirst();
    }

    private String explain(ObservedPod pod) {
        return StatusMessagePhrases.explained(label(pod), pod.message());
    }

    private String label(ObservedPod pod) {
        return workload.isStated() ? "pod " + pod.name() : pod.name();
    }
}
