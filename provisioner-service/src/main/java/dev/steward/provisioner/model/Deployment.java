package dev.steward.provisioner.model;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.Specification;
import dev.steward.provisioner.model.Decision.Act;
import dev.steward.provisioner.model.Decision.Advance;
import dev.steward.provisioner.model.Decision.Tell;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Brings an application up, and keeps it as specified. */
final class Deployment {
    private Deployment() {}

    static Decision decide(Request request, Stage stage, Sighting seen) {
        Specification specification = request.application().specification();
        ModelCreated model = request.model().created();
        if (specification == null) {
            return Tell.waiting("NoSpecification", "Waiting for steward.application.desired");
        }
        if (model == null) {
            return Tell.waiting("ModelUnknown", "Waiting for steward.model.created");
        }
        if (!seen.namespace().isWritable()) {
            return Tell.waiting("NoNamespace", "Waiting for the model to have its namespace " + model.name());
        }
        int scale = request.application().scale();
        Sighting.Workload workload = seen.workload();
        Optional<Tell> objection = Objections.to(request.name(), specification, seen);
        if (objection.isPresent()) {
            // What runs already can still be scaled.
            boolean rescale = workload != null
                    && workload.replicas() != scale
                    && seen.isWritable(Part.STATEFUL_SET)
                    && !specification.statusOnly();
            return rescale ? new Act(List.of(new Action.Scale(scale))) : objection.get();
        }
        if (stage != Stage.DEPLOYED) {
            return new Advance(Stage.DEPLOYED);
        }
        List<Action> puts =
                seen.partsThatAre(presence -> presence == Presence.MISSING || presence == Presence.OUTDATED).stream()
                        .<Action>map(found -> new Action.Put(found.part()))
                        .toList();
        if (!puts.isEmpty()) {
            return new Act(puts);
        }
        return workload != null && workload.acknowledged()
                ? rollOut(scale, seen.pods())
                : Tell.waiting("UnitsNotReady", "Waiting for Kubernetes to take up the StatefulSet");
    }

    private static Decision rollOut(int scale, List<Sighting.Pod> pods) {
        // Kubernetes waits for such a pod to become ready before it replaces it, which may be never.
        List<Action> stuck = pods.stream()
                .filter(pod -> !pod.upToDate() && !pod.isReady() && !pod.isTerminating())
                .<Action>map(pod -> new Action.DeletePod(pod.name()))
                .toList();
        if (!stuck.isEmpty()) {
            return new Act(stuck);
        }
        for (Sighting.Pod pod : pods) {
            if (pod.ordinal() < scale && pod.status() == Unit.Status.ERROR) {
                return Tell.error("UnitFailing", pod.name() + ": " + pod.message());
            }
        }
        Set<Integer> done = pods.stream()
                .filter(pod -> pod.isReady() && pod.upToDate())
                .map(Sighting.Pod::ordinal)
                .collect(toSet());
        String awaited = IntStream.range(0, scale)
                .filter(ordinal -> !done.contains(ordinal))
                .mapToObj(String::valueOf)
                .collect(joining(", "));
        if (!awaited.isEmpty()) {
            return Tell.waiting("UnitsNotReady", "Waiting for unit " + awaited);
        }
        String departing = pods.stream()
                .filter(pod -> pod.ordinal() >= scale)
                .map(pod -> String.valueOf(pod.ordinal()))
                .collect(joining(", "));
        return departing.isEmpty()
                ? new Tell(Status.ACTIVE, null, "")
                : Tell.waiting("UnitsDeparting", "Waiting for unit " + departing + " to go");
    }
}
