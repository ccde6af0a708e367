package dev.steward.cli.change;

import static java.util.Objects.requireNonNull;

import dev.steward.cli.Stop;
import dev.steward.cli.state.KnownModel;
import dev.steward.cli.state.Lookup;
import dev.steward.events.Limits;
import dev.steward.events.Text;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.Report;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.Phase;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/** Takes one migration through its phases. All that it knows of an earlier run is on the topics, so it can resume. */
public final class Conductor {
    private static final String REAL = "steward-";
    private static final String REHEARSAL = "steward-dry-run-";
    private static final List<Phase> BEFORE_SUCCESS =
            List.of(Phase.QUIESCE, Phase.IMPORT, Phase.PROCESSRELATIONS, Phase.VALIDATION);
    private static final List<Phase> AFTER_SUCCESS = List.of(Phase.LOGTRANSFER, Phase.REAP, Phase.DONE);
    /** The phases that end a migration take effect whenever the minion reads them, so they are not awaited for long. */
    private static final Duration CLOSING = Duration.ofSeconds(30);

    /** Copies the model to the target. Throws {@link Stop} if it could not. */
    @FunctionalInterface
    public interface Import {
        void run(MigrationId migration);
    }

    private final Session session;
    private final KnownModel model;
    private final Duration limit;
    private final Consumer<Report> progress;
    private MigrationPhaseChanged current;

    private Conductor(
            Session session,
            KnownModel model,
            MigrationPhaseChanged current,
            Duration limit,
            Consumer<Report> progress) {
        this.session = session;
        this.model = model;
        this.current = current;
        this.limit = limit;
        this.progress = progress;
    }

    /** The client's own unfinished migration to this target, or else a new one. Empty if the model is there already. */
    public static Optional<Conductor> toward(
            Controller target,
            List<AgentTag> agents,
            boolean dryRun,
            Session session,
            KnownModel model,
            Duration limit,
            Consumer<Report> progress) {
        MigrationPhaseChanged last = model.latest(MigrationPhaseChanged.class).orElse(null);
        if (last != null
                && (last.phase().running() || last.phase() == Phase.LOGTRANSFER || last.phase() == Phase.REAP)) {
            String id = last.migrationId().value();
            if (id.startsWith(REAL)
                    && id.startsWith(REHEARSAL) == dryRun
                    && target.equals(last.target())
                    && last.agents().containsAll(agents)) {
                return Optional.of(new Conductor(session, model, last, limit, progress));
            }
            if (last.phase().running()) {
                throw Stop.refused("The migration " + id + " is in " + last.phase()
                        + ", and is not the one asked for. Let it finish, or end it with `steward migrate "
                        + model.name() + " --abort`.");
            }
        }
        Lookup.changeable(model);
        MigrationId overridden = model.latest(ModelCreated.class)
                .map(ModelCreated::afterMigration)
                .orElse(null);
        if (model.lastSuccess()
                .filter(success -> target.equals(success.target())
                        && !success.migrationId().equals(overridden))
                .isPresent()) {
            return Optional.empty();
        }
        var id = new MigrationId((dryRun ? REHEARSAL : REAL) + UUID.randomUUID());
        return Optional.of(new Conductor(
                session,
                model,
                new MigrationPhaseChanged(model.uuid(), 1, id, Phase.NONE, target, agents),
                limit,
                progress));
    }

    /** The migration that holds the model's lock, whoever began it. */
    public static Conductor ofRunning(Session session, KnownModel model, Duration limit, Consumer<Report> progress) {
        MigrationPhaseChanged last = model.latest(MigrationPhaseChanged.class)
                .filter(event -> event.phase().running())
                .orElseThrow(() -> Stop.refused("The " + model.label() + " has no running migration."));
        if (last.phase().succeeded()) {
            throw Stop.refused(
                    "The migration has succeeded, and agents cannot be called back. Run the same `steward migrate` again to finish it.");
        }
        return new Conductor(session, model, last, limit, progress);
    }

    /** Returns once the model has moved or, in a dry run, could have. Otherwise it stops with the lock lifted. */
    public void run(Import copy) {
        try {
            for (Phase phase : remaining(BEFORE_SUCCESS)) {
                Goal.State state = enter(phase, limit);
                if (state != Goal.State.REACHED) {
                    throw stop(state, "");
                }
                if (phase == Phase.IMPORT) {
                    copy.run(current.migrationId());
                }
            }
        } catch (Stop e) {
            throw afterAborting(e);
        }
        if (current.migrationId().value().startsWith(REHEARSAL)) {
            abort();
            return;
        }
        Goal.State moved = current.phase() == Phase.VALIDATION || current.phase() == Phase.SUCCESS
                ? enter(Phase.SUCCESS, limit)
                : Goal.State.REACHED;
        for (Phase phase : remaining(AFTER_SUCCESS)) {
            send(phase);
        }
        moved = await(moved == Goal.State.PENDING ? Duration.ofSeconds(2) : limit);
        if (moved != Goal.State.REACHED) {
            throw stop(
                    moved,
                    "\nThe model belongs to the target all the same, and an agent that is down follows when it starts.");
        }
    }

    /** Lifts the lock. */
    public void abort() {
        send(Phase.ABORT);
        if (enter(Phase.ABORTDONE, limit.compareTo(CLOSING) < 0 ? limit : CLOSING) != Goal.State.REACHED) {
            throw new Stop(
                    Stop.TIMED_OUT,
                    "The abort has been sent, but the migration minion has not confirmed it. Is it running?");
        }
    }

    private Stop afterAborting(Stop cause) {
        String sequel = "The migration was aborted, and the agents stay where they were.";
        try {
            abort();
        } catch (Stop e) {
            sequel = e.getMessage();
        }
        return Objects.equals(sequel, cause.getMessage())
                ? cause
                : new Stop(cause.status(), cause.getMessage() + "\n" + sequel);
    }

    private List<Phase> remaining(List<Phase> phases) {
        return phases.stream()
                .filter(phase -> phase.compareTo(current.phase()) >= 0)
                .toList();
    }

    private Goal.State enter(Phase phase, Duration patience) {
        send(phase);
        return await(patience);
    }

    private Goal.State await(Duration patience) {
        return session.await(List.of(Goal.answered(model, current)), patience, progress);
    }

    private void send(Phase phase) {
        session.catchUp();
        MigrationPhaseChanged last = model.latest(MigrationPhaseChanged.class).orElse(current);
        if (current.phase() == Phase.NONE ? last.phase().running() : !last.equals(current)) {
            throw new Stop(
                    Stop.FAILED,
                    "Someone else has put the model into " + last.phase() + " of the migration " + last.migrationId()
                            + ", so this command leaves it to them.");
        }
        if (phase != current.phase()) {
            current = new MigrationPhaseChanged(
                    model.uuid(),
                    model.nextVersion(Instant.now()),
                    current.migrationId(),
                    phase,
                    current.target(),
                    current.agents());
            session.send(List.of(current));
        }
    }

    private Stop stop(Goal.State state, String sequel) {
        if (state == Goal.State.OVERTAKEN) {
            return Goal.answered(model, current).overtaken();
        }
        MigrationStatus status =
                (MigrationStatus) Goal.answered(model, current).report().orElse(null);
        if (state == Goal.State.FAILED) {
            return new Stop(
                    Stop.FAILED,
                    current.phase() + " failed: "
                            + Text.printable(requireNonNull(status).message(), Limits.MESSAGE_LENGTH) + sequel);
        }
        String awaited = status == null
                ? "the migration minion"
                : status.waitingFor().isEmpty() ? status.message() : String.join(", ", status.waitingFor());
        return new Stop(
                Stop.TIMED_OUT,
                "Timed out in " + current.phase() + ", waiting for " + Text.printable(awaited, Limits.MESSAGE_LENGTH)
                        + "." + sequel);
    }
}
