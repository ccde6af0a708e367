package dev.steward.minion.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.Message;
import dev.steward.events.codec.Json;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelLife;
import dev.steward.events.internal.ModelLock;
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
import dev.steward.minion.model.Decision.Tell;
import dev.steward.minion.model.Findings.Pointing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Plays the rules' surroundings: one model with one agent, both peers, and a target. Stored state goes through JSON. */
final class Rehearsal {
    static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    static final AgentTag DB = new AgentTag("application-db");
    static final Controller TARGET = controller("192.0.2.1");

    Model model = Model.UNKNOWN.with(
            new ModelCreated(MODEL, 1, new ModelName("shop"), false, controller("192.0.2.99"), null));
    Progress progress = Progress.NONE;
    Map<AgentTag, Answer> heard = Map.of();
    Peers peers = new Peers(true, true);
    Instant now = Instant.EPOCH;

    /** What the agent's Secret names. */
    Controller secret = controller("192.0.2.99");

    boolean secretIsGone;

    Login login = new Login.Passed(TARGET);
    int logins;
    Tell told;
    final List<MigrationReported> answers = new ArrayList<>();
    private long sequence;

    static Controller controller(String address) {
        try {
            var uuid = new ControllerUuid(
                    UUID.nameUUIDFromBytes(address.getBytes(UTF_8)).toString());
            return new Controller(
                    uuid, List.of(new Address(address)), Files.readString(Path.of("src/test/resources/ca.pem")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static MigrationPhaseChanged phase(String migration, long version, Phase phase, AgentTag... selfRun) {
        return new MigrationPhaseChanged(MODEL, version, new MigrationId(migration), phase, TARGET, List.of(selfRun));
    }

    /** Delivers the event, lets the peers obey, and runs until the rules wait for something. */
    MigrationStatus enter(String migration, long version, Phase phase, AgentTag... selfRun) {
        receive(phase(migration, version, phase, selfRun));
        obey(lock().epoch());
        return run();
    }

    MigrationStatus receive(Message message) {
        model = Json.read(Json.write(model.with(message)), Model.class);
        return run();
    }

    void obey(long epoch) {
        model = model.with(new ModelLife(++sequence, MODEL, false, null, epoch))
                .with(new ModelWorkloads(
                        sequence,
                        MODEL,
                        ModelWorkloads.Namespace.READY,
                        "",
                        List.of(new ApplicationName("db")),
                        List.of(),
                        false,
                        epoch,
                        null));
    }

    MigrationStatus run() {
        do {
            told = round(
                    new Phases(model, model.migration().orElseThrow(), progress, heard, peers), new Findings.Nothing());
            progress = Json.read(Json.write(told.progress()), Progress.class);
            answers.addAll(statements(MigrationReported.class));
        } while (told.next() == Decision.Next.AT_ONCE);
        return statements(MigrationStatus.class).getFirst();
    }

    ModelLock lock() {
        return statements(ModelLock.class).getFirst();
    }

    private Tell round(Phases phases, Findings findings) {
        return switch (phases.decide(findings, now)) {
            case Decision.ReadSecrets(var _, var expected, var _) ->
                round(phases, new Findings.Secrets(secretIsGone ? Map.of() : Map.of(DB, pointing(expected))));
            case Decision.LogIn _ -> {
                logins++;
                yield round(phases, new Findings.Logins(Map.of(DB, login)));
            }
            case Tell tell -> tell;
        };
    }

    private Pointing pointing(Controller expected) {
        if (secret == null) {
            return Pointing.NOWHERE;
        }
        return secret.equals(expected) ? Pointing.AT_THE_MODELS : Pointing.ELSEWHERE;
    }

    private <T> List<T> statements(Class<T> type) {
        return told.statements().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }
}
