package dev.steward.cli.migrate;

import static java.util.Objects.requireNonNull;

import dev.steward.cli.CliException;
import dev.steward.cli.view.DuplicateStatusLineFilter;
import dev.steward.client.ChangeRequestException;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.NameLookup;
import dev.steward.client.request.StewardClient;
import dev.steward.client.request.WaitCondition;
import dev.steward.events.EventLimits;
import dev.steward.events.SafeText;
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

/** Takes one migration through its phases. It keeps no state outside the topics, so a later run can resume it. */
public final class MigrationDriver {
    private static final String ID_PREFIX = "steward-";
    private static final String DRY_RUN_ID_PREFIX = "steward-dry-run-";
    private static final List<Phase> BEFORE_SUCCESS =
            List.of(Phase.QUIESCE, Phase.IMPORT, Phase.PROCESSRELATIONS, Phase.VALIDATION);
    private static final List<Phase> AFTER_SUCCESS = List.of(Phase.LOGTRANSFER, Phase.REAP, Phase.DONE);
    /** An abort takes effect whenever the minion reads it, so the driver waits only this long for the confirmation. */
    private static final Duration ABORT_TIMEOUT = Duration.ofSeconds(30);

    /** Copies the model to the target. Throws {@link CliException} if it could not. */
    @FunctionalInterface
    public interface ImportStep {
        void run(MigrationId migration);
    }

    private final StewardClient client;
    private final ModelProjection model;
    private final Duration phaseTimeout;
    private final Consumer<Report> progress;
    private MigrationPhaseChanged current;

    private MigrationDriver(
            StewardClient client,
            ModelProjection model,
            MigrationPhaseChanged current,
            Duration phaseTimeout,
            Consumer<Report> progress) {
        this.client = client;
        this.model = model;
        this.current = current;
        this.phaseTimeout = phaseTimeout;
        this.progress = progress;
    }

    /**
     * Returns a driver for the client's own unfinished migration to this target, or else for a new one. Returns nothing
     * if the model has already moved there.
     */
    public static Optional<MigrationDriver> startOrResume(
            Controller target,
            List<AgentTag> agents,
            boolean dryRun,
            StewardClient client,
            ModelProjection model,
            Duration phaseTimeout,
            Consumer<Report> progress) {
        MigrationPhaseChanged last = model.latest(MigrationPhaseChanged.class).orElse(null);
        if (last != null
                && (last.phase().running() || last.phase() == Phase.LOGTRANSFER || last.phase() == Phase.REAP)) {
            String id = last.migrationId().value();
            if (id.startsWith(ID_PREFIX)
                    && id.startsWith(DRY_RUN_ID_PREFIX) == dryRun
                    && target.equals(last.target())
                    && last.agents().containsAll(agents)) {
                return Optional.of(new MigrationDriver(client, model, last, phaseTimeout, progress));
            }
            if (last.phase().running()) {
                throw CliException.refused("The migration " + id + " is in " + last.phase()
                        + ", and is not the one asked for. Let it finish, or end it with `steward migrate "
                        + model.name() + " --abort`.");
            }
        }
        NameLookup.requireNoDestroy(model);
        if (model.lastSuccessNotNamedBy(model.latest(ModelCreated.class).orElse(null))
                .filter(success -> target.equals(success.target()))
                .isPresent()) {
            return Optional.empty();
        }
        var id = new MigrationId((dryRun ? DRY_RUN_ID_PREFIX : ID_PREFIX) + UUID.randomUUID());
        return Optional.of(new MigrationDriver(
                client,
                model,
                new MigrationPhaseChanged(model.uuid(), 1, id, Phase.NONE, target, agents),
                phaseTimeout,
                progress));
    }

    /** Returns a driver for the migration that holds the model's lock, whoever started it. */
    public static MigrationDriver ofRunning(
            StewardClient client, ModelProjection model, Duration phaseTimeout, Consumer<Report> progress) {
        MigrationPhaseChanged last = model.latest(MigrationPhaseChanged.class)
                .filter(event -> event.phase().running())
                .orElseThrow(() -> CliException.refused("The " + model.label() + " has no running migration."));
        if (last.phase().succeeded()) {
            throw CliException.refused(
                    "The migration has succeeded, and agents cannot be called back. Run the same `steward migrate` again to finish it.");
        }
        return new MigrationDriver(client, model, last, phaseTimeout, progress);
    }

    /** Returns once the model has moved or a dry run has succeeded. Otherwise it lifts the lock and throws. */
    public void run(ImportStep importStep) {
        try {
            for (Phase phase : remaining(BEFORE_SUCCESS)) {
                WaitCondition.State state = enter(phase, phaseTimeout);
                if (state != WaitCondition.State.REACHED) {
                    throw failure(state, "");
                }
                if (phase == Phase.IMPORT) {
                    importStep.run(current.migrationId());
                }
            }
        } catch (CliException e) {
            throw afterAborting(e);
        } catch (ChangeRequestException e) {
            throw afterAborting(CliException.of(e));
        }
        if (current.migrationId().value().startsWith(DRY_RUN_ID_PREFIX)) {
            abort();
            return;
        }
        WaitCondition.State moved = current.phase() == Phase.VALIDATION || current.phase() == Phase.SUCCESS
                ? enter(Phase.SUCCESS, phaseTimeout)
                : WaitCondition.State.REACHED;
        for (Phase phase : remaining(AFTER_SUCCESS)) {
            send(phase);
        }
        moved = await(moved == WaitCondition.State.PENDING ? Duration.ofSeconds(2) : phaseTimeout);
        if (moved != WaitCondition.State.REACHED) {
            throw failure(
                    moved,
                    "\nThe model belongs to the target all the same, and an agent that is down follows when it starts.");
        }
    }

    /** Aborts the migration, which lifts the model's lock. */
    public void abort() {
        send(Phase.ABORT);
        if (enter(Phase.ABORTDONE, phaseTimeout.compareTo(ABORT_TIMEOUT) < 0 ? phaseTimeout : ABORT_TIMEOUT)
                != WaitCondition.State.REACHED) {
            throw new CliException(
                    CliException.TIMED_OUT,
                    "The abort has been sent, but the migration minion has not confirmed it. Is it running?");
        }
    }

    private CliException afterAborting(CliException cause) {
        String suffix = "The migration was aborted, and the agents stay where they were.";
        try {
            abort();
        } catch (CliException | ChangeRequestException e) {
            suffix = e.getMessage();
        }
        return Objects.equals(suffix, cause.getMessage())
                ? cause
                : new CliException(cause.status(), cause.getMessage() + "\n" + suffix);
    }

    private List<Phase> remaining(List<Phase> phases) {
        return phases.stream()
                .filter(phase -> phase.compareTo(current.phase()) >= 0)
                .toList();
    }

    private WaitCondition.State enter(Phase phase, Duration timeout) {
        send(phase);
        return await(timeout);
    }

    private WaitCondition.State await(Duration timeout) {
        return client.await(
                List.of(WaitCondition.phaseSucceeded(model, current)),
                timeout,
                new DuplicateStatusLineFilter(progress));
    }

    private void send(Phase phase) {
        client.catchUp();
        MigrationPhaseChanged last = model.latest(MigrationPhaseChanged.class).orElse(current);
        if (current.phase() == Phase.NONE ? last.phase().running() : !last.equals(current)) {
            throw new CliException(
                    CliException.FAILED,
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
            client.send(List.of(current));
        }
    }

    private CliException failure(WaitCondition.State state, String suffix) {
        if (state == WaitCondition.State.OVERTAKEN) {
            return CliException.of(WaitCondition.phaseSucceeded(model, current).overtaken());
        }
        MigrationStatus status = (MigrationStatus)
                WaitCondition.phaseSucceeded(model, current).report().orElse(null);
        if (state == WaitCondition.State.FAILED) {
            return new CliException(
                    CliException.FAILED,
                    current.phase() + " failed: "
                            + SafeText.printable(requireNonNull(status).message(), EventLimits.MESSAGE_LENGTH)
                            + suffix);
        }
        String awaited = status == null
                ? "the migration minion"
                : status.waitingFor().isEmpty() ? status.message() : String.join(", ", status.waitingFor());
        return new CliException(
                CliException.TIMED_OUT,
                "Timed out in " + current.phase() + ", waiting for "
                        + SafeText.printable(awaited, EventLimits.MESSAGE_LENGTH) + "." + suffix);
    }
}
