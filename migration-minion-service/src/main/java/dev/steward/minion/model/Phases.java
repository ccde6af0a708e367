package dev.steward.minion.model;

import static java.util.Objects.requireNonNull;

import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.Phase;
import dev.steward.events.version.ModelController;
import dev.steward.minion.model.Decision.Next;
import dev.steward.minion.model.Findings.Pointing;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what the current phase of a model's migration needs. */
public final class Phases {
    /** Results are stored after each round, so a kill repeats no more logins than this. */
    private static final int LOGINS_PER_ROUND = 10;

    /** The provisioner usually writes the Secrets well within this, and is looked after closely for that long. */
    private static final Duration BRISK = Duration.ofSeconds(5);

    private final Model model;
    private final Migration migration;
    private final Progress progress;
    private final Map<AgentTag, Answer> heard;
    private final Peers peers;

    /** {@code heard} holds the answers to the {@linkplain Migration#asked phase asked} that are on the reports topic. */
    public Phases(Model model, Migration migration, Progress stored, Map<AgentTag, Answer> heard, Peers peers) {
        this.model = model;
        this.migration = migration;
        this.progress = stored.following(migration, model, migration.isRunning() && !model.released());
        this.heard = heard;
        this.peers = peers;
    }

    public Decision decide(Findings findings, Instant now) {
        Reporting reporting = reporting(progress);
        if (!reporting.silentPeers().isEmpty()) {
            return reporting.pending(
                    "LockNotObeyed", "Waiting for the other services to stop changing the model", Next.NEVER);
        }
        Phase asked = migration.asked().orElse(null);
        if (asked == null) {
            return reporting.nothingAsked();
        }
        Roll roll = progress.rolls().get(asked);
        if (roll != null && roll.unanswered().isEmpty()) {
            return reporting.answered(roll, Next.NEVER, "");
        }

        if (model.released()) {
            return reporting.failed(
                    "ModelReleased", "The model was released, so Steward no longer answers for its agents");
        }
        if (model.created() == null) {
            return reporting.pending("ModelUnknown", "Waiting for steward.model.created", Next.NEVER);
        }
        return switch (findings) {
            case Findings.Nothing _ ->
                new Decision.ReadSecrets(
                        model.namespaces(),
                        controller(),
                        roll != null && asked == Phase.VALIDATION ? nextUp(roll, LOGINS_PER_ROUND) : List.of());
            case Findings.Trouble(String reason, String message) ->
                reporting.pending(reason, message, Next.AFTER_BACKOFF);
            case Findings.Secrets(var secrets)
            when roll == null -> reporting.answered(callRoll(asked, secrets), Next.AT_ONCE, "");
            case Findings.Secrets(var secrets) -> ask(asked, requireNonNull(roll), secrets, now);
            case Findings.Logins(var logins) when asked == Phase.SUCCESS -> probed(requireNonNull(roll), logins);
            case Findings.Logins(var logins) -> validated(requireNonNull(roll), logins, now);
        };
    }

    /**
     * An application is an agent once its model has a controller, which success gives it. One whose Secret is gone must
     * not pass VALIDATION unnoticed. An answer to that which was published stands, even if a restored database has
     * forgotten it; SUCCESS is checked again, which also finds the route again.
     */
    private Roll callRoll(Phase asked, Map<AgentTag, Pointing> secrets) {
        Set<AgentTag> selfRun = Set.copyOf(migration.standing().agents());
        List<AgentTag> deployed =
                asked == Phase.VALIDATION && controller() != null ? model.deployedAgents() : List.of();
        return Roll.of(Stream.concat(secrets.keySet().stream(), deployed.stream())
                        .distinct()
                        .filter(agent -> !selfRun.contains(agent)
                                && (asked == Phase.SUCCESS || secrets.get(agent) != Pointing.NOWHERE))
                        .toList())
                .answering(agent -> switch (asked) {
                    case QUIESCE -> Answer.SUCCESS;
                    case VALIDATION -> heard.get(agent);
                    default -> null;
                });
    }

    private Decision ask(Phase asked, Roll roll, Map<AgentTag, Pointing> secrets, Instant now) {
        if (asked == Phase.VALIDATION) {
            return logIn(roll, LOGINS_PER_ROUND);
        }
        if (progress.route(migration.standing()).isEmpty()) {
            // VALIDATION was skipped. One login shows whether the target sends agents elsewhere.
            return logIn(roll, 1);
        }
        Roll checked = roll.answering(agent -> repointed(secrets.get(agent))).setBack(now);
        return reporting(progress)
                .answered(
                        checked,
                        checked.isHeldUp(1, BRISK, now) ? Next.AFTER_BACKOFF : Next.SOON,
                        "Waiting for the provisioner to put the new controller into their Secrets");
    }

    private Decision logIn(Roll roll, int agents) {
        return new Decision.LogIn(target(), nextUp(roll, agents));
    }

    private static List<AgentTag> nextUp(Roll roll, int agents) {
        return roll.unanswered().stream().limit(agents).toList();
    }

    private @Nullable Answer repointed(@Nullable Pointing secret) {
        if (secret == null) {
            // Nothing is removed under the lock.
            return progress.epoch() == 0
                    ? new Answer(null, "The application has been removed")
                    : new Answer("NoPassword", "The agent's Secret is gone");
        }
        if (secret == Pointing.AT_THE_MODELS) {
            return Answer.SUCCESS;
        }
        return peers.provisioner()
                ? null
                : new Answer("NoProvisioner", "No provisioner is deployed to change the agent's Secret");
    }

    private Decision validated(Roll before, Map<AgentTag, Login> logins, Instant now) {
        Roll roll = Validation.after(before, logins, now);
        String why = roll.unanswered().stream()
                .flatMap(agent ->
                        logins.get(agent) instanceof Login.Failed failed ? Stream.of(failed.message()) : Stream.empty())
                .findFirst()
                .orElse("");
        boolean passed = logins.values().stream().anyMatch(Login.Passed.class::isInstance);
        return reporting(passed ? routed(logins) : progress)
                .answered(roll, roll.answers().equals(before.answers()) ? Next.AFTER_BACKOFF : Next.AT_ONCE, why);
    }

    private Decision probed(Roll roll, Map<AgentTag, Login> logins) {
        boolean busy = logins.values().stream()
                .anyMatch(login -> login instanceof Login.Failed failed && failed.result() == Login.Result.BUSY);
        return busy
                ? reporting(progress).answered(roll, Next.AFTER_BACKOFF, "The target is busy")
                : reporting(routed(logins)).answered(roll, Next.AT_ONCE, "");
    }

    private @Nullable Controller controller() {
        return ModelController.of(model.created(), model.move(progress));
    }

    private Progress routed(Map<AgentTag, Login> logins) {
        return progress.with(migration.standing().migrationId(), Route.of(target(), new TreeMap<>(logins).values()));
    }

    private Controller target() {
        return requireNonNull(migration.standing().target());
    }

    private Reporting reporting(Progress next) {
        return new Reporting(model, migration, next, heard, peers.notObeying(next.epoch(), model));
    }
}
