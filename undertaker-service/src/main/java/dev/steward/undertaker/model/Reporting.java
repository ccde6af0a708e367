package dev.steward.undertaker.model;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.internal.ModelLife;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the undertaker tells the sender and the other services. */
public final class Reporting {
    private static final Duration SOONEST = Duration.ofMillis(250);
    private static final Duration LATEST = Duration.ofSeconds(10);

    /** Keeps a report well within what a topic takes. */
    private static final int BLOCKERS = 200;

    private Reporting() {}

    public static ModelStatus status(ModelUuid uuid, Life life, Decision.Tell verdict, Instant now) {
        Map<Resource, Instant> since = life.progress().blockers().stream()
                .collect(toMap(
                        blocker -> new Resource(blocker.kind(), blocker.name()), Blocker::since, (first, _) -> first));
        List<Blocker> blockers = verdict.obstacles().stream()
                .limit(BLOCKERS)
                .map(it -> new Blocker(
                        it.kind(),
                        it.name(),
                        it.reason(),
                        since.getOrDefault(new Resource(it.kind(), it.name()), now.truncatedTo(ChronoUnit.MILLIS))))
                .toList();
        int unlisted = verdict.obstacles().size() - blockers.size();
        ModelCreated created = life.model().created();
        return new ModelStatus(
                0,
                life.model().observed(),
                uuid,
                created == null ? null : created.name(),
                verdict.status(),
                verdict.reason(),
                verdict.message() + (unlisted == 0 ? "" : " (" + unlisted + " more blockers are not listed)"),
                blockers,
                life.progress().leftovers(),
                null);
    }

    /** A model has one runner at a time, so a run that has read the lock can say that it is obeyed. */
    public static ModelLife life(ModelUuid uuid, Model model, Progress progress) {
        boolean destroying = progress.stage() != Progress.Stage.ALIVE;
        ModelDying dying = model.dying();
        return new ModelLife(
                0, uuid, destroying, destroying && dying != null ? dying.storage() : null, model.lockEpoch());
    }

    /** When to look again at blockers that no watch tells of: the longer they have stood, the later. */
    public static Optional<Duration> recheck(ModelStatus status, Instant now) {
        if (status.status() != Status.DESTROYING && status.status() != Status.BLOCKED) {
            return Optional.empty();
        }
        return status.blockers().stream()
                .map(Blocker::since)
                .max(Comparator.naturalOrder())
                .map(newest -> Duration.ofMillis(Math.clamp(
                        Duration.between(newest, now).toMillis() / 4, SOONEST.toMillis(), LATEST.toMillis())));
    }
}
