package dev.steward.undertaker.model;

import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.undertaker.model.Decision.Next;
import dev.steward.undertaker.model.Progress.Stage;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A destroy, from its request until the model is dead or removed. The storage rule outranks force. Every round passes
 * all the steps again, so that rule holds up to the delete itself, and new parameters need no special case.
 */
record Destruction(Life life) {
    Optional<Decision> decideUnseen() {
        Progress stored = life.progress();
        if (storageIsSettled()) {
            return advance(stored);
        }
        return stored.accepted() == null || isAccepted()
                ? Optional.empty()
                : Optional.of(Decision.advance(stored.accepting(null, null), null));
    }

    /** Whether the storage rule can be passed without a look at the claims. */
    boolean storageIsSettled() {
        Remains remains = life.progress().remains();
        return life.dying().storage() != null
                || (life.progress().hasReached(Stage.DESTROYING) && remains != null && !remains.active());
    }

    /** Nothing if parameters that came under the lock have yet to be accepted. */
    @Nullable
    Verdict resumed() {
        return isAccepted() ? unseen() : null;
    }

    Decision decide(Sighting seen) {
        Progress stored = life.progress();
        Progress noted = stored.noting(seen);
        var teardown = new Teardown(life.dying().storage(), seen);
        return teardown.choiceNeeded()
                .map(step -> step.take(Status.BLOCKED, stored, noted))
                .or(() -> advance(noted))
                .or(() -> hasRunOut() ? Optional.of(removing(noted, seen)) : Optional.empty())
                .or(() -> awaitsEmptiness() ? Optional.of(awaitEmptiness(teardown, noted)) : Optional.empty())
                .or(() -> teardown.next().map(step -> step.take(Status.DESTROYING, stored, noted)))
                .orElseGet(() -> removing(noted, seen));
    }

    Decision failing(Failure failure) {
        Progress stored = life.progress();
        if (!storageIsSettled()) {
            var unlisted = new Verdict(
                    Status.BLOCKED,
                    null,
                    "The model's volumes cannot be listed, and steward.model.dying has no storage: destroy or release",
                    stored.lastSeenObstacles());
            return Decision.tell(stored, unlisted, Next.SOON).failing(failure);
        }
        return advance(stored)
                .orElseGet(() -> hasRunOut()
                        ? life.with(stored.reaching(Stage.REMOVED)).aftermath().failing(failure)
                        : Decision.tell(stored, unseen(), Next.SOON).failing(failure));
    }

    /** Accepts the parameters, and takes the steps that follow from events and the time alone. */
    private Optional<Decision> advance(Progress from) {
        boolean isSystem = life.model().isSystem();
        Progress next = isAccepted()
                ? from
                : from.accepting(life.dying(), Countdown.start(life.dying(), isSystem, life.time()));
        next = next.reaching(life.hosted().isEmpty() ? Stage.DESTROYING : Stage.HOSTING);
        if (!new Destruction(life.with(next)).awaitsEmptiness()) {
            Countdown countdown = next.countdown();
            if (isSystem) {
                return Optional.of(
                        life.with(next.reaching(Stage.DEAD)).aftermath().dead());
            }
            next = next.accepting(next.accepted(), countdown == null ? null : countdown.emptied(life.time()));
        }
        return next.equals(from)
                ? Optional.empty()
                : Optional.of(Decision.advance(next, new Destruction(life.with(next)).unseen()));
    }

    /** A repeat under a higher version is the same request, or a sender that retries would put its deadline off. */
    private boolean isAccepted() {
        ModelDying accepted = life.progress().accepted();
        ModelDying dying = life.dying();
        return accepted != null
                && accepted.force() == dying.force()
                && Objects.equals(accepted.timeout(), dying.timeout())
                && accepted.storage() == dying.storage()
                && Objects.equals(accepted.resourcesVersion(), dying.resourcesVersion());
    }

    private boolean awaitsEmptiness() {
        Countdown countdown = life.progress().countdown();
        return (countdown == null || countdown.awaitsEmptiness(life.time()))
                && !new Emptiness(life).obstacles().isEmpty();
    }

    private boolean hasRunOut() {
        Countdown countdown = life.progress().countdown();
        return countdown != null && countdown.hasRunOut(life.time());
    }

    private Decision awaitEmptiness(Teardown teardown, Progress noted) {
        Step step = notEmpty(teardown.held(), life.model().isSystem() ? List.of() : teardown.rescues());
        return step.actions().isEmpty()
                ? Decision.tell(noted, step.verdict(Status.DESTROYING), new Emptiness(life).next())
                : step.take(Status.DESTROYING, life.progress(), noted);
    }

    private Step notEmpty(List<Obstacle> inKubernetes, List<Action> actions) {
        Countdown countdown = life.progress().countdown();
        boolean hosting = !life.hosted().isEmpty();
        return new Step(
                hosting ? "HostedModelsRemain" : "NotEmpty",
                (hosting ? "Waiting for the hosted models to go" : "Waiting for the model to be empty")
                        + (countdown == null ? "" : ", until " + countdown.emptyBy()),
                Stream.concat(inKubernetes.stream(), new Emptiness(life).obstacles().stream())
                        .toList(),
                actions);
    }

    private Verdict unseen() {
        List<Obstacle> lastSeen = life.progress().lastSeenObstacles();
        return awaitsEmptiness()
                ? notEmpty(lastSeen, List.of()).verdict(Status.DESTROYING)
                : new Verdict(Status.DESTROYING, "TearingDown", "Removing the model from Kubernetes", lastSeen);
    }

    /** The sweep's first writes wait for the next round, so that the report does not wait for them. */
    private Decision removing(Progress noted, Sighting seen) {
        Decision sweep = life.with(noted.reaching(Stage.REMOVED)).aftermath().sweep(seen);
        return sweep.actions().isEmpty() ? sweep : Decision.advance(sweep.progress(), sweep.verdict());
    }
}
