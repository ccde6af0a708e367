package dev.steward.undertaker.model;

import static java.util.Objects.requireNonNull;

import dev.steward.events.input.ModelDying;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.undertaker.model.Decision.Next;
import dev.steward.undertaker.model.Progress.Stage;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides a model's next step. Being released outranks the migration lock, which outranks the destroy. A round first asks
 * what can be decided without Kubernetes, so that none of that waits for a cluster that hangs.
 *
 * @param hosted empty unless this is a dying system model
 */
public record Life(Model model, Progress progress, List<Hosted> hosted, boolean provisionerDeployed, Instant time) {
    /** However close a deadline is, a cluster gets this long to answer, so that leftovers are seen and not guessed. */
    private static final Duration LAST_CHANCE = Duration.ofSeconds(2);

    /** Applications that go sooner than this are not worth a search for finalizers. */
    private static final Duration SLOW_DRAIN = Duration.ofSeconds(5);

    /** An ordinary application has gone by then, even if its pods use all of Kubernetes' default grace period. */
    private static final Duration STUCK_DRAIN = Duration.ofSeconds(35);

    public Life {
        model = model.seenIn(progress.home());
        time = time.truncatedTo(ChronoUnit.MILLIS);
    }

    public Life at(Instant later) {
        return new Life(model, progress, hosted, provisionerDeployed, later);
    }

    /** Nothing if the round has to look at Kubernetes. */
    public Optional<Decision> decideUnseen() {
        if (model.released() != null) {
            return resting(
                    progress.stage() == Stage.REMOVED ? aftermath().released() : Verdict.settled(Status.RELEASED));
        }
        if (model.created() == null) {
            return resting(Verdict.waiting("ModelUnknown", "Waiting for steward.model.created"));
        }
        if (model.lockEpoch() != progress.obeyedEpoch()) {
            return Optional.of(obeying());
        }
        if (model.dying() == null) {
            return Optional.empty();
        }
        if (progress.stage() == Stage.DEAD) {
            return Optional.of(aftermath().dead());
        }
        if (model.lockEpoch() != 0) {
            return resting(locked());
        }
        return progress.stage() == Stage.REMOVED ? Optional.empty() : new Destruction(this).decideUnseen();
    }

    /**
     * For when a cache has the namespace, and not as being deleted. While applications go one after the other, a graceful destroy
     * has nothing to do and no finalizer to name, so it need not look again.
     */
    public Optional<Decision> decideDraining() {
        List<Obstacle> obstacles = model.dying() == null ? List.of() : new Emptiness(this).obstacles();
        long left = obstacles.stream()
                .filter(it -> it.kind().equals(Emptiness.APPLICATION))
                .count();
        long reported = progress.blockers().stream()
                .filter(it -> it.kind().equals(Emptiness.APPLICATION))
                .count();
        return progress.stage() == Stage.DESTROYING
                        && progress.countdown() == null
                        && dying().storage() != null
                        && left > 0
                        && left < reported
                ? Optional.of(Decision.tell(progress, requireNonNull(new Destruction(this).resumed()), Next.SOON))
                : Optional.empty();
    }

    /** For when a cache has no namespace for the model. Nothing if the cache may be behind what was seen or said. */
    public Optional<Decision> decideHomeless() {
        return model.dying() != null || progress.housed() || model.namespaceIs(ModelWorkloads.Namespace.READY)
                ? Optional.empty()
                : Optional.of(new Availability(this).homeless());
    }

    public Survey survey() {
        if (model.dying() == null) {
            return new Survey(false, null, model.namespaces(), Set.of(), Set.of(), Survey.Search.NONE, null);
        }
        return new Survey(
                true,
                model.dying().storage(),
                model.namespaces(),
                Set.copyOf(progress.claims()),
                progress.volumes(),
                search(),
                new Destruction(this).storageIsSettled() ? patience() : null);
    }

    /** How long Kubernetes may take from now on, where force has a deadline to meet. */
    public @Nullable Duration patience() {
        Countdown countdown = progress.countdown();
        if (countdown == null || progress.stage() == Stage.REMOVED) {
            return null;
        }
        Duration left = Duration.between(time, countdown.deadline());
        return left.compareTo(LAST_CHANCE) > 0 ? left : LAST_CHANCE;
    }

    public Decision decide(Sighting seen) {
        if (model.dying() == null) {
            return new Availability(this).decide(seen);
        }
        return progress.stage() == Stage.REMOVED ? aftermath().sweep(seen) : new Destruction(this).decide(seen);
    }

    /** For a look that failed. That takes back nothing that was established, and is never taken for success. */
    public Decision failing(Failure failure) {
        if (model.dying() == null) {
            return new Availability(this).failing(failure);
        }
        return progress.stage() == Stage.REMOVED
                ? aftermath().failing(failure)
                : new Destruction(this).failing(failure);
    }

    Life with(Progress next) {
        return new Life(model, next, hosted, provisionerDeployed, time);
    }

    /** Only for a dying model. */
    ModelDying dying() {
        return requireNonNull(model.dying());
    }

    Aftermath aftermath() {
        return new Aftermath(this);
    }

    private Survey.Search search() {
        if (hasAnApplicationTaken(STUCK_DRAIN)) {
            return Survey.Search.ALL_KINDS;
        }
        return hasAnApplicationTaken(SLOW_DRAIN) ? Survey.Search.UNITS : Survey.Search.NONE;
    }

    private boolean hasAnApplicationTaken(Duration duration) {
        return progress.blockers().stream()
                .anyMatch(blocker -> blocker.kind().equals(Emptiness.APPLICATION)
                        && blocker.since().plus(duration).isBefore(time));
    }

    /** A deadline that runs again is reported at once, since the next look may hang. */
    private Decision obeying() {
        Progress obeyed = progress.obeying(model.lockEpoch(), time);
        boolean resumes = model.lockEpoch() == 0 && progress.accepted() != null && !progress.hasReached(Stage.DEAD);
        return Decision.advance(obeyed, resumes ? new Destruction(with(obeyed)).resumed() : null);
    }

    private Verdict locked() {
        var migration = List.of(new Obstacle("Migration", model.name().value(), "holds the model's lock"));
        if (progress.stage() == Stage.REMOVED) {
            return aftermath().locked(migration);
        }
        return new Verdict(
                Status.BLOCKED,
                "MigrationLock",
                "The model is being migrated; the destroy follows afterwards",
                migration);
    }

    private Optional<Decision> resting(Verdict verdict) {
        return Optional.of(Decision.tell(progress, verdict, Next.WHEN_WOKEN));
    }
}
