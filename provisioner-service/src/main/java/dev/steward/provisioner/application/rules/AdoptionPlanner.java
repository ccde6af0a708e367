package dev.steward.provisioner.application.rules;

import dev.steward.events.spec.Specification;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.Condition;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans the writes by which an application takes objects that others have made. */
record AdoptionPlanner(ObservedApplication observed) {

    /** Checks the preconditions on the application as it would be after the adoption, so that a failed one takes nothing. */
    Optional<Condition> firstFailed(DesiredApplication desired, Specification specification) {
        if (observed.adoption().consented().isEmpty()) {
            return RolloutPreconditions.firstFailed(desired, specification, observed);
        }
        // No watch tells of a change to others' objects. A refusal is tried again anyway.
        return RolloutPreconditions.firstFailed(desired, specification, asAdopted())
                .map(obstacle -> observed.isRefused() ? obstacle : obstacle.polled());
    }

    /** Takes all objects in one step, once a dry run has shown that Kubernetes would accept their manifests. */
    Optional<ApplicationPlan> adopt() {
        List<ApplicationWriteAction> actions = observed.adoption().consented().stream()
                .<ApplicationWriteAction>map(taken -> new ApplicationWriteAction.Adopt(taken.ref()))
                .toList();
        return actions.isEmpty() ? Optional.empty() : Optional.of(new ApplicationPlan.Write(actions, true));
    }

    /** Labels an adopted StatefulSet's new claims. A removal waits for that, or it would lose sight of them. */
    Optional<ApplicationPlan> labelNewClaims(DesiredApplication desired) {
        if (desired.model().destroying() || (observed.isRefused() && desired.specification() != null)) {
            return Optional.empty();
        }
        return ApplicationPlan.writeAny(observed.adoption().newClaims().stream()
                .map(claim ->
                        new ApplicationWriteAction.LabelClaim(claim.adoption().ref())));
    }

    private ObservedApplication asAdopted() {
        ObservedAdoption adoption = observed.adoption();
        Stream<ObservedClaim> claims = adoption.consented().stream()
                .filter(taken -> ResourceType.CLAIM.describes(taken.ref()))
                .map(taken -> new ObservedClaim(taken.labelled(), false, ""));
        return observed.with(
                observed.objects().stream().map(adoption::asAdopted).toList(),
                new ObservedClaims(
                        Stream.concat(observed.claims().all().stream(), claims).toList()));
    }
}
