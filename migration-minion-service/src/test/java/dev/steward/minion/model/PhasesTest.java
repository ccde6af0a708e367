package dev.steward.minion.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Message;
import dev.steward.events.codec.Json;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.internal.ModelLife;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.MigrationStatus.Outcome;
import dev.steward.events.value.Address;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import dev.steward.minion.model.Decision.Next;
import dev.steward.minion.model.Decision.Tell;
import dev.steward.minion.model.Findings.Pointing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PhasesTest {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    private static final AgentTag DB = new AgentTag("application-db");

    private final Controller target;
    private Model model = Model.UNKNOWN.with(new ModelCreated(MODEL, 1, new ModelName("shop"), false, null, null));
    private Progress progress = Progress.NONE;
    private Tell told;

    PhasesTest() throws IOException {
        target = new Controller(
                new ControllerUuid(MODEL.value()),
                List.of(new Address("192.0.2.1")),
                Files.readString(Path.of("src/test/resources/ca.pem")));
    }

    @Test
    void theModelCountsAsLockedOnlyOnceBothPeersObeyThisVeryLock() {
        model = model.with(phase("a", 5, Phase.QUIESCE));
        obey(1, 4);
        assertThat(round(new Findings.Nothing()).waitingFor()).containsExactly("provisioner", "undertaker");
        assertThat(status().locked()).isFalse();
        assertThat(lock().locked()).isTrue();

        obey(2, 5);

        assertThat(round(secret(Pointing.ELSEWHERE)).outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(status().locked()).isTrue();
    }

    @Test
    void theLockKeepsItsEpochThroughThePhasesAndASecondLockGetsANewOne() {
        enter(5, Phase.QUIESCE);
        model = model.with(phase("a", 6, Phase.IMPORT));
        assertThat(round(new Findings.Nothing()).locked()).isTrue();
        model = model.with(phase("a", 7, Phase.ABORT));
        round(new Findings.Nothing());
        assertThat(lock().locked()).isFalse();

        model = model.with(phase("b", 8, Phase.QUIESCE));

        assertThat(round(new Findings.Nothing()).locked()).isFalse();
        assertThat(lock().epoch()).isEqualTo(8);
    }

    @Test
    void successIsReportedOnlyOnceTheSecretNamesTheTarget() {
        assertThat(enter(5, Phase.SUCCESS).waitingFor()).containsExactly(DB.value());
        assertThat(lock().move().controller()).isEqualTo(target);
        assertThat(answers()).isEmpty();

        assertThat(round(secret(Pointing.AT_THE_MODELS)).outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(answers()).singleElement().matches(MigrationReported::success);

        model = model.with(phase("a", 6, Phase.DONE));
        assertThat(round(new Findings.Nothing()).outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(answers()).isEmpty();
    }

    @Test
    void successOutranksALaterAbortWhichStillLiftsTheLock() {
        enter(5, Phase.SUCCESS);
        model = model.with(phase("a", 6, Phase.ABORT));

        assertThat(round(secret(Pointing.AT_THE_MODELS)).phase()).isEqualTo(Phase.SUCCESS);
        assertThat(status().message()).contains("aborted");
        assertThat(status().observed()).containsEntry("migration", 6L);
        assertThat(lock().locked()).isFalse();
        assertThat(model.controller()).isEqualTo(target);
    }

    @Test
    void aBusyTargetIsNeverAFailure() {
        enter(5, Phase.VALIDATION);
        for (int attempt = 0; attempt < 100; attempt++) {
            assertThat(round(login(Login.Result.BUSY)).outcome()).isEqualTo(Outcome.PENDING);
            assertThat(told.next()).isEqualTo(Next.AFTER_BACKOFF);
        }

        assertThat(round(login(Login.Result.PASSED)).outcome()).isEqualTo(Outcome.SUCCEEDED);
    }

    @Test
    void anUnreachableTargetFailsOnTheEighthTryAndThatAnswerIsFinal() {
        enter(5, Phase.VALIDATION);
        for (int attempt = 1; attempt < 8; attempt++) {
            assertThat(round(login(Login.Result.SETBACK)).outcome()).isEqualTo(Outcome.PENDING);
        }
        assertThat(round(login(Login.Result.SETBACK)).failed()).containsExactly(new MigrationStatus.Failure(DB, "why"));

        model = model.with(phase("a", 6, Phase.VALIDATION));

        assertThat(round(new Findings.Nothing()).outcome()).isEqualTo(Outcome.FAILED);
    }

    @Test
    void anApplicationWithNoControllerIsNoAgent() {
        model = model.with(phase("a", 5, Phase.VALIDATION));
        obey(1, 5);

        assertThat(round(secret(Pointing.NOWHERE)).outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(answers()).isEmpty();
    }

    @Test
    void releasingTheModelLiftsTheLock() {
        enter(5, Phase.VALIDATION);
        model = model.with(new ModelReleased(MODEL, 1));

        assertThat(round(new Findings.Nothing()).reason()).isEqualTo("ModelReleased");
        assertThat(lock().locked()).isFalse();
    }

    @Property(seed = "1", tries = 100)
    void theOrderOfPhaseChangesDoesNotMatter(@ForAll long seed) {
        var random = new Random(seed);
        var events = new ArrayList<Message>();
        List<Phase> phases = List.of(Phase.values());
        for (int version = 1; version <= 6; version++) {
            events.add(phase(random.nextBoolean() ? "a" : "b", version, phases.get(random.nextInt(phases.size()))));
        }
        Model inOrder = events.stream().reduce(model, Model::with, (_, last) -> last);
        Collections.shuffle(events, random);

        assertThat(events.stream().reduce(model, Model::with, (_, last) -> last))
                .isEqualTo(inOrder);
        assertThat(Json.read(Json.write(inOrder), Model.class)).isEqualTo(inOrder);
    }

    private MigrationPhaseChanged phase(String migration, long version, Phase phase) {
        return new MigrationPhaseChanged(MODEL, version, new MigrationId(migration), phase, target, List.of());
    }

    private MigrationStatus enter(long version, Phase phase) {
        model = model.with(phase("a", version, phase));
        obey(version, version);
        return round(secret(Pointing.ELSEWHERE));
    }

    private void obey(long sequence, long epoch) {
        model = model.with(new ModelLife(sequence, MODEL, false, null, epoch))
                .with(new ModelWorkloads(sequence, MODEL, ModelWorkloads.Namespace.READY, "", List.of(), false, epoch));
    }

    private MigrationStatus round(Findings findings) {
        told = (Tell) new Phases(model, model.migration().orElseThrow(), progress, true, true).decide(findings);
        progress = Json.read(Json.write(told.progress()), Progress.class);
        return status();
    }

    private static Findings secret(Pointing pointing) {
        return new Findings.Secrets(Map.of(DB, pointing));
    }

    private static Findings login(Login.Result result) {
        return new Findings.Logins(Map.of(DB, new Login(result, "Reason", "why")));
    }

    private MigrationStatus status() {
        return statements(MigrationStatus.class).getFirst();
    }

    private ModelLock lock() {
        return statements(ModelLock.class).getFirst();
    }

    private List<MigrationReported> answers() {
        return statements(MigrationReported.class);
    }

    private <T> List<T> statements(Class<T> type) {
        return told.statements().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }
}
