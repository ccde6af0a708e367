package dev.steward.undertaker.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.steward.events.StateMessage;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.internal.ModelLife;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import dev.steward.undertaker.model.Progress.Stage;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the undertaker tells the sender and the other services. */
public final class Reporting {
    // These keep a report within what a topic takes.
    private static final int BLOCKERS = 200;
    private static final int LIST_BYTES = 450_000;

    private Reporting() {}

    /** Nothing where the last report stands. */
    public static Optional<ModelStatus> status(ModelUuid uuid, Life before, Decision decision) {
        return Optional.ofNullable(decision.verdict())
                .filter(_ -> !Attempt.isBriefFailure(before, decision))
                .map(verdict -> status(uuid, before.with(decision.progress()), verdict));
    }

    /** The report, unless the last one stands, and the word to the other services, once they need it. */
    public static List<StateMessage> statements(
            ModelUuid uuid, Optional<ModelStatus> status, Model model, Progress progress) {
        return Stream.<StateMessage>concat(
                        status.stream(), model.isAwaited() ? Stream.of(life(uuid, model, progress)) : Stream.empty())
                .toList();
    }

    /**
     * A model has one runner at a time, so a run that has read the lock can say that it is obeyed. A system model's
     * storage is never touched, whatever was chosen.
     */
    static ModelLife life(ModelUuid uuid, Model model, Progress progress) {
        ModelDying accepted = progress.accepted();
        return new ModelLife(
                0,
                uuid,
                progress.hasReached(Stage.DESTROYING),
                accepted == null || model.isSystem() ? null : accepted.storage(),
                model.lockEpoch());
    }

    private static ModelStatus status(ModelUuid uuid, Life life, Verdict verdict) {
        List<Blocker> blockers = fitting(blockers(life, verdict));
        boolean ended = verdict.status() == Status.REMOVED || verdict.status() == Status.DEAD;
        List<Resource> leftovers = ended ? life.aftermath().leftovers() : List.of();
        List<Resource> listed = fitting(leftovers);
        String message = Stream.of(
                        verdict.message(),
                        verdict.status() == Status.RELEASED
                                ? ""
                                : ignored(life.model().dying()),
                        overruled(life.model()),
                        unlisted(verdict.obstacles().size() - blockers.size(), "blockers"),
                        unlisted(leftovers.size() - listed.size(), "leftovers"))
                .filter(sentence -> !sentence.isEmpty())
                .collect(joining(". "));
        ModelCreated created = life.model().created();
        Countdown countdown = life.progress().countdown();
        return new ModelStatus(
                0,
                life.model().observed(),
                uuid,
                created == null ? null : created.name(),
                verdict.status(),
                verdict.reason(),
                message,
                blockers,
                listed,
                countdown != null && verdict.status() == Status.DESTROYING ? countdown.deadline() : null);
    }

    private static List<Blocker> blockers(Life life, Verdict verdict) {
        Map<Resource, Instant> since = life.progress().blockers().stream()
                .collect(toMap(it -> new Resource(it.kind(), it.name()), Blocker::since, (first, _) -> first));
        return verdict.obstacles().stream()
                .limit(BLOCKERS)
                .map(it ->
                        new Blocker(it.kind(), it.name(), it.reason(), since.getOrDefault(it.resource(), life.time())))
                .toList();
    }

    private static <T> List<T> fitting(List<T> items) {
        long room = LIST_BYTES;
        for (int i = 0; i < items.size(); i++) {
            room -= Json.bytes(items.get(i)) + 1;
            if (room < 0) {
                return items.subList(0, i);
            }
        }
        return items;
    }

    private static String ignored(@Nullable ModelDying dying) {
        if (dying == null || dying.force() == (dying.timeout() != null)) {
            return "";
        }
        return dying.force()
                ? "Force has no timeout, so the destroy is graceful"
                : "The timeout is ignored without force, so the destroy is graceful";
    }

    /** An event may lose its effect after it was taken in, too late for a dead letter, so the report names each such one. */
    private static String overruled(Model model) {
        return model.definitions()
                .events()
                .flatMap(event -> event
                        .fixedFieldUnlike(requireNonNull(model.created()))
                        .map(field ->
                                "Version %d of steward.model.created (name %s, isSystem %s) has no effect, because %s is fixed"
                                        .formatted(event.version(), event.name(), event.isSystem(), field))
                        .stream())
                .collect(joining(". "));
    }

    private static String unlisted(int count, String what) {
        return count == 0 ? "" : count + " more " + what + " are not listed";
    }
}
