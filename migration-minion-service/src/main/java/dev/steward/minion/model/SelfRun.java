package dev.steward.minion.model;

import static java.util.Objects.requireNonNull;

import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.Phase;
import dev.steward.events.version.ModelController;
import dev.steward.events.version.VersionRules;
import dev.steward.minion.model.AgentMemory.Stay;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rules of an agent that runs by itself. Its program is locked down while a migration runs or its file changes. */
public record SelfRun(AgentTag agent, Model model, Instant time) {
    /** An agent that came to the model after its last migration has a file that is newer than that migration. */
    public AgentMemory firstMemory(ControllerUuid configured) {
        var blank = new AgentMemory(Progress.NONE, false, null, List.of());
        Stay stay = stay(Progress.NONE);
        boolean newcomer = stay != null
                && !isRunning()
                && !success(stay).agents().contains(agent)
                && (stay.controller().uuid().equals(configured) || model.released());
        return newcomer ? blank.following(stay) : blank;
    }

    public AgentStep decide(AgentMemory memory, AgentResults results) {
        Migration migration = model.migration().orElse(null);
        if (migration == null) {
            return resume(memory, results);
        }
        Progress progress = memory.progress().following(migration, model, false);
        if (!progress.equals(memory.progress())) {
            return new AgentStep.Remember(memory.with(progress));
        }
        Stay stay = stay(progress);
        boolean behind = stay != null && !stay.equals(memory.followed());
        Answer lockdown = results.lockdown();
        if (lockdown == null && (behind || isRunning())) {
            return memory.held() ? new AgentStep.LockDown() : new AgentStep.Remember(memory.holding(true));
        }
        if (behind) {
            // Also if the lockdown failed: the old controller no longer has the model.
            return follow(requireNonNull(stay), memory, results.login());
        }
        Phase phase = migration.asked().orElse(migration.standing().phase());
        if (lockdown != null && lockdown.failure() != null) {
            if (!hasAnswered(memory, phase)) {
                return answer(memory, phase, lockdown);
            }
            if (isRunning()) {
                return new AgentStep.Retry(memory, lockdown.message());
            }
        }
        if (migration.asked().isPresent() && !hasAnswered(memory, phase) && (isRunning() || phase == Phase.SUCCESS)) {
            return phase == Phase.VALIDATION
                    ? validate(migration.standing(), memory, results.login())
                    : answer(memory, phase, Answer.SUCCESS);
        }
        return isRunning() ? new AgentStep.Rest() : resume(memory, results);
    }

    private AgentStep follow(Stay stay, AgentMemory memory, @Nullable Login login) {
        MigrationPhaseChanged success = success(stay);
        if (memory.progress().route(success).isPresent()) {
            return new AgentStep.Repoint(stay.controller(), memory.following(stay));
        }
        // VALIDATION was missed. One login shows whether the target sends agents elsewhere.
        return switch (login) {
            case null -> new AgentStep.LogIn(requireNonNull(success.target()));
            case Login.Failed failed
            when failed.result() == Login.Result.BUSY -> new AgentStep.Retry(memory, failed.message());
            default -> new AgentStep.Remember(routed(memory, success, login));
        };
    }

    private AgentStep validate(MigrationPhaseChanged event, AgentMemory memory, @Nullable Login login) {
        if (login == null) {
            return new AgentStep.LogIn(requireNonNull(event.target()));
        }
        Roll before = memory.progress().rolls().getOrDefault(Phase.VALIDATION, Roll.of(List.of(agent)));
        Roll roll = Validation.after(before, Map.of(agent, login), time);
        Answer answer = roll.answers().get(agent);
        if (answer == null) {
            return new AgentStep.Retry(
                    memory.with(memory.progress().with(Phase.VALIDATION, roll)), ((Login.Failed) login).message());
        }
        return answer(login instanceof Login.Passed ? routed(memory, event, login) : memory, Phase.VALIDATION, answer);
    }

    private AgentStep resume(AgentMemory memory, AgentResults results) {
        Answer unlock = results.unlock();
        if (!memory.held()) {
            return new AgentStep.Rest();
        }
        if (unlock == null) {
            return new AgentStep.Unlock();
        }
        if (unlock.failure() == null) {
            return new AgentStep.Remember(memory.holding(false));
        }
        return model.migration()
                .map(migration -> migration.latest().phase())
                .filter(phase -> !hasAnswered(memory, phase))
                .map(phase -> answer(memory, phase, unlock))
                .orElse(new AgentStep.Retry(memory, unlock.message()));
    }

    private AgentStep answer(AgentMemory memory, Phase phase, Answer answer) {
        MigrationPhaseChanged event = model.migration().orElseThrow().latest();
        var report = new MigrationReported(
                ChronoUnit.MICROS.between(Instant.EPOCH, time),
                Map.of("migration", VersionRules.version(model.latest())),
                event.modelUuid(),
                event.migrationId(),
                phase,
                agent,
                answer.failure() == null,
                answer.failure(),
                answer.message());
        Roll roll = Roll.of(List.of(agent)).answering(_ -> answer);
        return new AgentStep.Remember(
                memory.with(memory.progress().with(phase, roll)).owing(report));
    }

    private boolean hasAnswered(AgentMemory memory, Phase phase) {
        return memory.progress()
                .rolls()
                .getOrDefault(phase, Roll.EMPTY)
                .answers()
                .containsKey(agent);
    }

    private boolean isRunning() {
        return !model.released()
                && model.migration().filter(Migration::isRunning).isPresent();
    }

    private @Nullable Stay stay(Progress progress) {
        ModelLock.Move move = model.move(progress);
        return move == null
                ? null
                : new Stay(move.migrationId(), requireNonNull(ModelController.of(model.created(), move)));
    }

    private MigrationPhaseChanged success(Stay stay) {
        return requireNonNull(model.migrations().get(stay.migration())).standing();
    }

    private static AgentMemory routed(AgentMemory memory, MigrationPhaseChanged event, Login login) {
        return memory.with(
                memory.progress().with(event.migrationId(), Route.of(requireNonNull(event.target()), List.of(login))));
    }
}
