package dev.steward.undertaker.model;

import dev.steward.events.input.ModelDying;
import dev.steward.events.report.Blocker;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.Resource;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the undertaker remembers of a model.
 *
 * @param accepted the event whose parameters are in effect
 * @param obeyedEpoch the lock that has been acknowledged, or 0
 * @param claims the UIDs of all claims that the model was seen to have. Its volumes are known by these, because a later
 *     model may have the same name, claims of the same names, and even one of these volumes.
 * @param blockers as last reported, so that each keeps its {@code since}
 * @param housed its namespace has been seen
 * @param home the name under which it was last found available
 * @param attempt set while rounds write or fail
 */
public record Progress(
        Stage stage,
        @Nullable ModelDying accepted,
        @Nullable Countdown countdown,
        long obeyedEpoch,
        List<String> claims,
        @Nullable Remains remains,
        List<Blocker> blockers,
        boolean housed,
        @Nullable ModelName home,
        @Nullable Attempt attempt) {
    public static final Progress NONE =
            new Progress(Stage.ALIVE, null, null, 0, List.of(), null, List.of(), false, null, null);

    /** A model's stage only ever moves down this list. */
    public enum Stage {
        ALIVE,
        /** A system model's applications stay up for as long as it hosts others. */
        HOSTING,
        /** The provisioner takes the applications down. */
        DESTROYING,
        DEAD,
        REMOVED
    }

    boolean hasReached(Stage other) {
        return stage.compareTo(other) >= 0;
    }

    Progress reaching(Stage next) {
        return hasReached(next)
                ? this
                : new Progress(
                        next, accepted, countdown, obeyedEpoch, claims, remains, blockers, housed, home, attempt);
    }

    Progress accepting(@Nullable ModelDying dying, @Nullable Countdown clock) {
        return new Progress(stage, dying, clock, obeyedEpoch, claims, remains, blockers, housed, home, attempt);
    }

    Progress obeying(long epoch, Instant now) {
        Countdown clock = countdown == null ? null : epoch == 0 ? countdown.resumed(now) : countdown.paused(now);
        return new Progress(stage, accepted, clock, epoch, claims, remains, blockers, housed, home, attempt);
    }

    Progress housing(ModelName namespace) {
        return new Progress(
                stage, accepted, countdown, obeyedEpoch, claims, remains, blockers, true, namespace, attempt);
    }

    Progress attempting(@Nullable Attempt next) {
        return new Progress(stage, accepted, countdown, obeyedEpoch, claims, remains, blockers, housed, home, next);
    }

    /** Returns the names of the model's volumes, as they were last seen. */
    public Set<String> volumes() {
        return remains == null ? Set.of() : remains.volumes();
    }

    Progress noting(Sighting seen) {
        List<String> known = Stream.of(
                        claims.stream(),
                        seen.claims().stream().map(Sighting.Claim::uid),
                        seen.volumes().stream().map(Sighting.Volume::claim))
                .flatMap(uids -> uids)
                .distinct()
                .sorted()
                .toList();
        return new Progress(
                stage, accepted, countdown, obeyedEpoch, known, Remains.of(seen), blockers, housed, home, attempt);
    }

    public Progress blockedBy(List<Blocker> current) {
        return new Progress(stage, accepted, countdown, obeyedEpoch, claims, remains, current, housed, home, attempt);
    }

    /** The last report's blockers in Kubernetes. They stand until it says otherwise. */
    List<Obstacle> lastSeenObstacles() {
        Set<Resource> going = remains == null ? Set.of() : Set.copyOf(remains.going());
        return blockers.stream()
                .map(blocker -> new Obstacle(blocker.kind(), blocker.name(), blocker.reason()))
                .filter(obstacle -> going.contains(obstacle.resource()))
                .toList();
    }
}
