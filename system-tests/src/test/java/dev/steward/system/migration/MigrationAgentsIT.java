package dev.steward.system.migration;

import static dev.steward.events.report.MigrationStatus.Outcome.FAILED;
import static dev.steward.events.report.MigrationStatus.Outcome.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.Phase;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.RawKafkaTestClient;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;

class MigrationAgentsIT {
    private static final List<AgentTag> SELF_RUN =
            Stream.of("machine-0", "machine-1", "machine-2").map(AgentTag::new).toList();

    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    @AutoClose
    private final StandInController target = StandInController.start();

    private final ModelDriver model = steward.newModel();

    @BeforeEach
    void createModel() {
        model.create(target.details());
        model.await(ModelStatus.Status.AVAILABLE);
        target.addModel(model.uuid(), model.name());
    }

    @RunsConcurrently
    @Tag("slow")
    void twoHundredAgentsValidateAgainstATargetThatLimitsLoginsAsJujuDoes() {
        List<AgentTag> agents = addAgents(200);
        target.limitLogins(10, Duration.ofMillis(250));
        var refusals = countRefusals();

        model.enterPhase("1", Phase.VALIDATION, target.details());
        model.awaitMigration(
                "half of them", status -> status.locked() && status.waitingFor().size() <= 100);
        model.await(SUCCEEDED);

        assertThat(target.logins(model.uuid())).containsExactlyInAnyOrderElementsOf(agents);
        assertThat(answers()).hasSize(200).allMatch(MigrationReported::success);
        assertThat(refusals.get()).as("paced logins are seldom refused").isLessThan(100);
    }

    @RunsConcurrently
    void agentsPassWithNoNewEventOnceTheTargetStopsSayingTryAgain() {
        addAgents(2);
        target.limitLogins(0, Duration.ofHours(1));
        var refusals = countRefusals();
        model.enterPhase("1", Phase.VALIDATION, target.details());
        await().until(() -> refusals.get() >= 6);
        assertThat(answers()).isEmpty();

        target.limitLogins(10, Duration.ofMillis(1));

        assertThat(model.await(SUCCEEDED).failed()).isEmpty();
    }

    @RunsConcurrently
    void aTargetWhoseModelHasAnotherUuidFailsTheAgentsAndSaysSo() {
        addAgents(1);
        target.intercept((request, reply) -> {
            if (request.path("request").asString().equals("CurrentModel")) {
                reply.withObjectProperty("response").put("uuid", "00000000-0000-4000-8000-000000000000");
            }
            return Optional.of(reply.toString());
        });

        model.enterPhase("1", Phase.VALIDATION, target.details());

        assertThat(model.await(FAILED).message()).contains("00000000-0000-4000-8000-000000000000");
        assertThat(answers()).map(MigrationReported::reason).containsExactly(Reason.WRONG_CONTROLLER.code());
    }

    @RunsConcurrently
    void agentsEndUpAtTheControllerThatTheTargetRedirectsTo() {
        try (var behind = StandInController.start()) {
            model.deploy("db", 0, SampleApplicationSpecs.PLAIN);
            behind.addModel(model.uuid(), model.name());
            behind.addAgent(
                    model.uuid(),
                    new AgentTag("application-db"),
                    model.await("db", ApplicationStatus.Status.ACTIVE).passwordHash());
            target.redirect(model.uuid(), behind.details());

            for (Phase phase : List.of(Phase.VALIDATION, Phase.SUCCESS)) {
                model.enterPhase("1", phase, target.details());
                model.await(SUCCEEDED);
            }

            assertThat(SharedSandbox.view(model).pointsAt("db", behind.details()))
                    .isTrue();
        }
    }

    @RunsConcurrently
    void aSilentAgentIsNamedHoweverOftenTheOthersAnswerAndWhateverAnEarlierAttemptSays() {
        quiesce("first");
        quiesce("second");
        answer("first", SELF_RUN.get(2), true);
        for (int repeat = 0; repeat < 5; repeat++) {
            answer("second", SELF_RUN.get(0), repeat == 0);
        }
        answer("second", SELF_RUN.get(1), true);

        var status =
                model.awaitMigration("two answers", report -> report.message().startsWith("2 of 3"));
        assertThat(status.waitingFor()).containsExactly("machine-2");
        assertThat(status.failed()).isEmpty();

        answer("second", SELF_RUN.get(2), false);
        assertThat(model.await(FAILED).failed())
                .containsExactly(new MigrationStatus.Failure(SELF_RUN.get(2), "its own words"));
    }

    private void quiesce(String attempt) {
        steward.platform()
                .send(version -> new MigrationPhaseChanged(
                        model.uuid(), version, id(attempt), Phase.QUIESCE, target.details(), SELF_RUN));
        model.awaitMigration(
                "the agents",
                status -> status.migrationId().equals(id(attempt))
                        && status.waitingFor().size() == 3);
    }

    /** Sends a self-run agent's answer. All answers go to one partition, which keeps them in order. */
    private void answer(String attempt, AgentTag agent, boolean success) {
        var report = new MigrationReported(
                ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()),
                Map.of(),
                model.uuid(),
                id(attempt),
                Phase.QUIESCE,
                agent,
                success,
                null,
                "its own words");
        SharedSandbox.topics().send(RawKafkaTestClient.record(report, 0));
    }

    private MigrationId id(String attempt) {
        return new MigrationId(model.name() + ":" + attempt);
    }

    /**
     * Creates only the agents' Secrets. The minion needs nothing else, so the provisioner need not deploy that many
     * applications.
     */
    private List<AgentTag> addAgents(int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> {
                    var name = new ApplicationName("app" + number);
                    String password = UUID.randomUUID().toString();
                    var metadata = new ObjectMetaBuilder()
                            .withName(ResourceNames.configSecret(name))
                            .withNamespace(model.name().value())
                            .withLabels(StewardLabels.of(model.uuid(), name));
                    SharedSandbox.kubernetes()
                            .resource(new SecretBuilder()
                                    .withMetadata(metadata.build())
                                    .withData(
                                            JujuAgentConfigSecret.data(model.uuid(), name, password, target.details()))
                                    .build())
                            .create();
                    target.addAgent(model.uuid(), AgentTag.of(name), StandInController.passwordHash(password));
                    return AgentTag.of(name);
                })
                .toList();
    }

    private AtomicInteger countRefusals() {
        var refusals = new AtomicInteger();
        target.intercept((_, reply) -> {
            if (reply.path("error-code").asString("").equals("try again")) {
                refusals.incrementAndGet();
            }
            return Optional.of(reply.toString());
        });
        return refusals;
    }

    private List<MigrationReported> answers() {
        return steward.reportsAbout(model.name()).stream()
                .map(MigrationReported.class::cast)
                .toList();
    }
}
