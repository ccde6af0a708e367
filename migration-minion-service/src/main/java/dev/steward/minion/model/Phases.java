package dev.steward.minion.model;

import static java.util.Objects.requireNonNull;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Phase;
import dev.steward.minion.model.Decision.Next;
import dev.steward.minion.model.Findings.Pointing;
import dev.steward.minion.model.Roll.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what the current phase of a model's migration needs. */
public final class Phases {
    /** A Juju controller admits this many logins at once. */
    private static final int LOGINS_AT_ONCE = 10;

    /** With the default backoff, about half a minute. */
    private static final int SETBACKS_BORNE = 8;

    private final Model model;
    private final Migration migration;
    private final Progress progress;
    private final boolean provisionerDeployed;
    private final List<String> silentPeers = new ArrayList<>();
    private final Reporting reporting;

    public Phases(
            Model model,
            Migration migration,
            Progress stored,
            boolean provisionerDeployed,
            boolean undertakerDeployed) {
        this.model = model;
        this.migration = migration;
        this.progress = stored.following(migration, migration.isRunning() && !model.released());
        this.provisionerDeployed = provisionerDeployed;
        long epoch = progress.epoch();
        if (epoch != 0
                && provisionerDeployed
                && (model.workloads() == null || model.workloads().obeyedEpoch() != epoch)) {
            silentPeers.add("provisioner");
        }
        if (epoch != 0
                && undertakerDeployed
                && (model.life() == null || model.life().obeyedEpoch() != epoch)) {
            silentPeers.add("undertaker");
        }
        this.reporting = new Reporting(model, migration, progress, silentPeers);
    }

    public Decision decide(Findings findings) {
        if (!silentPeers.isEmpty()) {
            return reporting.pending(
                    "LockNotObeyed", "Waiting for the other services to stop changing the model", Next.NEVER);
        }
        Phase asked = migration.asked().orElse(null);
        if (asked == null) {
            return reporting.answered(Roll.EMPTY, Next.NEVER, "");
        }
        Roll roll = progress.rolls().get(asked);
        if (roll != null && roll.unanswered().isEmpty()) {
            return reporting.answered(roll, Next.NEVER, "");
        }
        ModelCreated created = model.created();
        if (model.released()) {
            return reporting.failed(
                    "ModelReleased", "The model was released, so Steward no longer answers for its agents");
        }
        if (created == null) {
            return reporting.pending("ModelUnknown", "Waiting for steward.model.created", Next.NEVER);
        }
        return switch (findings) {
            case Findings.Nothing _ -> new Decision.ReadSecrets(created.name());
            case Findings.Trouble(String reason, String message) ->
                reporting.pending(reason, message, Next.AFTER_BACKOFF);
            case Findings.Secrets(var agents) -> roll == null ? callRoll(asked, agents) : ask(asked, roll, agents);
            case Findings.Logins(var results) -> validated(requireNonNull(roll), results);
        };
    }

    /** An application is an agent once its model has a controller, which success gives it. */
    private Decision callRoll(Phase asked, Map<AgentTag, Pointing> secrets) {
        Roll roll = Roll.of(secrets.keySet().stream()
                .filter(agent -> asked == Phase.SUCCESS || secrets.get(agent) != Pointing.NOWHERE)
                .toList());
        // Logins take long, so the sender hears first who is awaited.
        return asked == Phase.VALIDATION ? reporting.answered(roll, Next.AT_ONCE, "") : ask(asked, roll, secrets);
    }

    private Decision ask(Phase asked, Roll roll, Map<AgentTag, Pointing> secrets) {
        return switch (asked) {
            case VALIDATION ->
                new Decision.LogIn(
                        requireNonNull(migration.standing().target()),
                        roll.unanswered().stream().limit(LOGINS_AT_ONCE).toList());
            case SUCCESS ->
                reporting.answered(
                        roll.answering(agent -> repointed(secrets.get(agent))),
                        Next.SOON,
                        "Waiting for the provisioner to put the new controller into the agents' Secrets");
            default -> reporting.answered(roll.answering(_ -> Optional.of(Answer.SUCCESS)), Next.NEVER, "");
        };
    }

    private Optional<Answer> repointed(@Nullable Pointing secret) {
        if (secret == null) {
            return Optional.of(new Answer(null, "The application has been removed"));
        }
        if (secret == Pointing.AT_THE_MODELS) {
            return Optional.of(Answer.SUCCESS);
        }
        return provisionerDeployed
                ? Optional.empty()
                : Optional.of(new Answer("NoProvisioner", "No provisioner is deployed to change the agent's Secret"));
    }

    private Decision validated(Roll before, Map<AgentTag, Login> logins) {
        boolean onlySetbacks = logins.values().stream().allMatch(login -> login.result() == Login.Result.SETBACK);
        int setbacks = onlySetbacks ? before.setbacks() + 1 : 0;
        Roll roll = new Roll(before.agents(), before.answers(), setbacks)
                .answering(agent -> Optional.ofNullable(logins.get(agent)).flatMap(login -> switch (login.result()) {
                    case PASSED -> Optional.of(Answer.SUCCESS);
                    case BUSY -> Optional.empty();
                    case SETBACK ->
                        Optional.of(new Answer(login.reason(), login.message()))
                                .filter(_ -> setbacks >= SETBACKS_BORNE);
                    case REJECTED -> Optional.of(new Answer(login.reason(), login.message()));
                }));
        String why = roll.unanswered().stream()
                .flatMap(agent -> Stream.ofNullable(logins.get(agent)))
                .map(Login::message)
                .findFirst()
                .orElse("");
        return reporting.answered(
                roll, roll.answers().equals(before.answers()) ? Next.AFTER_BACKOFF : Next.AT_ONCE, why);
    }
}
