package dev.steward.undertaker.model;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.value.Resource;
import dev.steward.undertaker.model.Decision.Next;
import dev.steward.undertaker.model.Progress.Stage;
import java.util.List;
import java.util.stream.Stream;

/**
 * A model that is dead or removed, and stays so. What force skipped is swept up, and so is what a provisioner that raced
 * with the destroy made afterwards.
 */
record Aftermath(Life life) {
    private static final String UNFINISHED = "The model is removed, but not all of it has left Kubernetes";

    /** Kubernetes' objects as last seen, and whatever else is still declared. */
    List<Resource> leftovers() {
        Stream<Resource> skipped = new Emptiness(life).present().stream().map(Obstacle::resource);
        if (life.progress().stage() == Stage.DEAD) {
            return skipped.toList();
        }
        Remains remains = requireNonNullElse(life.progress().remains(), presumed());
        return Stream.of(remains.going().stream(), remains.staying().stream(), skipped)
                .flatMap(resources -> resources)
                .distinct()
                .toList();
    }

    Decision dead() {
        return Decision.tell(
                life.progress(), settled(Status.DEAD), life.hosted().isEmpty() ? Next.WHEN_WOKEN : Next.SOON);
    }

    Decision sweep(Sighting seen) {
        Progress noted = life.progress().noting(seen);
        var teardown = new Teardown(life.dying().storage(), seen);
        return teardown.choiceNeeded()
                .or(teardown::next)
                .map(step ->
                        new Step(step.reason(), UNFINISHED + ". " + step.message(), step.obstacles(), step.actions()))
                .map(step -> step.take(Status.REMOVED, life.progress(), noted))
                .orElseGet(() -> Decision.tell(noted, settled(Status.REMOVED), Next.WHEN_WOKEN));
    }

    Decision failing(Failure failure) {
        Progress progress = life.progress();
        if (isSwept()) {
            return Decision.tell(progress, settled(Status.REMOVED), Next.SOON).retrying(failure);
        }
        String message = progress.remains() == null
                ? "The model is removed, but what it has in Kubernetes could not be listed"
                : UNFINISHED;
        return Decision.tell(
                        progress, new Verdict(Status.REMOVED, null, message, progress.lastSeenObstacles()), Next.SOON)
                .failing(failure);
    }

    Verdict locked(List<Obstacle> migration) {
        return isSwept()
                ? settled(Status.REMOVED)
                : new Verdict(
                        Status.REMOVED, "MigrationLock", UNFINISHED + ". The rest follows the migration", migration);
    }

    Verdict released() {
        return isSwept()
                ? settled(Status.REMOVED)
                : new Verdict(
                        Status.REMOVED,
                        "ModelReleased",
                        UNFINISHED + ". It was released, so the rest stays",
                        List.of());
    }

    private boolean isSwept() {
        Remains remains = life.progress().remains();
        return remains != null && remains.going().isEmpty();
    }

    private Verdict settled(Status status) {
        return new Emptiness(life).present().isEmpty()
                ? Verdict.settled(status)
                : new Verdict(status, "NotEmpty", "The model is " + status.word() + ", but not empty", List.of());
    }

    /** For a cluster that has not answered since the destroy began. */
    private Remains presumed() {
        return new Remains(
                true,
                life.model().namespaceIs(ModelWorkloads.Namespace.CONFLICT)
                        ? List.of()
                        : List.of(new Resource("Namespace", life.model().name().value())),
                List.of());
    }
}
