package dev.steward.minion.migration.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.Message;
import dev.steward.events.codec.Json;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.value.Address;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Runs the planner for one model with one agent, and plays the other services and the target. Stored state goes through
 * JSON.
 */
public final class MigrationFixture {
    public static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    public static final AgentTag DB = new AgentTag("application-db");
    public static final Controller TARGET = controller("192.0.2.1");

    DesiredMigration desired = DesiredMigration.NONE.with(
            new ModelCreated(MODEL, 1, new ModelName("shop"), false, controller("192.0.2.99"), null));
    MigrationState state = MigrationState.NONE;
    Map<AgentTag, AgentAnswer> publishedAnswers = Map.of();
    DeployedPeerServices deployed = new DeployedPeerServices(true, true);
    Instant now = Instant.EPOCH;

    /** The controller that the agent's Secret names. */
    Controller secret = controller("192.0.2.99");

    boolean secretIsGone;

    AgentLoginResult login = new AgentLoginResult.Passed(TARGET);
    int logins;
    MigrationPlan.Report report;
    final List<MigrationReported> answers = new ArrayList<>();
    private long sequence;

    public static Controller controller(String address) {
        try {
            var uuid = new ControllerUuid(
                    UUID.nameUUIDFromBytes(address.getBytes(UTF_8)).toString());
            return new Controller(
                    uuid, List.of(new Address(address)), Files.readString(Path.of("src/test/resources/ca.pem")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static MigrationPhaseChanged phase(String migration, long version, Phase phase, AgentTag... selfRun) {
        return new MigrationPhaseChanged(MODEL, version, new MigrationId(migration), phase, TARGET, List.of(selfRun));
    }

    /** Delivers the event, lets the other services obey the lock, and runs until the planner waits for something. */
    MigrationStatus enter(String migration, long version, Phase phase, AgentTag... selfRun) {
        receive(phase(migration, version, phase, selfRun));
        obey(lock().epoch());
        return run();
    }

    MigrationStatus receive(Message message) {
        desired = Json.read(Json.write(desired.with(message)), DesiredMigration.class);
        return run();
    }

    void obey(long epoch) {
        desired = desired.with(new ModelDestroyState(++sequence, MODEL, false, null, epoch, false, null))
                .with(new ModelWorkloads(
                        sequence,
                        MODEL,
                        ModelWorkloads.Namespace.READY,
                        "",
                        List.of(new ApplicationName("db")),
                        List.of(),
                        false,
                        epoch,
                        null,
                        null,
                        null));
    }

    MigrationStatus run() {
        do {
            report = planUntilReport(ObservedMigration.of(deployed, publishedAnswers));
            state = Json.read(Json.write(report.state()), MigrationState.class);
            answers.addAll(messages(MigrationReported.class));
        } while (report.requeue() == MigrationPlan.Requeue.AT_ONCE);
        return messages(MigrationStatus.class).getFirst();
    }

    ModelMigrationLock lock() {
        return messages(ModelMigrationLock.class).getFirst();
    }

    private MigrationPlan.Report planUntilReport(ObservedMigration observed) {
        return switch (MigrationPlanner.plan(desired, state, observed, now)) {
            case MigrationPlan.ReadSecrets(var _, var expected, var _) ->
                planUntilReport(observed.with(new ObservedMigrationAgents.Secrets(
                        secretIsGone ? Map.of() : Map.of(DB, controllerInSecret(expected)))));
            case MigrationPlan.LogIn _ -> {
                logins++;
                yield planUntilReport(observed.with(new ObservedMigrationAgents.Logins(Map.of(DB, login))));
            }
            case MigrationPlan.Store _ -> throw new AssertionError("the model has no migration");
            case MigrationPlan.Report last -> last;
        };
    }

    private AgentSecretControllerMatch controllerInSecret(Controller expected) {
        if (secret == null) {
            return AgentSecretControllerMatch.NONE;
        }
        return secret.equals(expected) ? AgentSecretControllerMatch.EXPECTED : AgentSecretControllerMatch.OTHER;
    }

    private <T> List<T> messages(Class<T> type) {
        return report.messages().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }
}
