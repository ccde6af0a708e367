package dev.steward.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.cli.kafka.Connection;
import dev.steward.cli.kafka.Delivery;
import dev.steward.cli.kafka.Tail;
import dev.steward.cli.state.KnownApplication;
import dev.steward.cli.state.KnownController;
import dev.steward.cli.state.KnownModel;
import dev.steward.cli.state.Lookup;
import dev.steward.cli.state.Moment;
import dev.steward.cli.state.World;
import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.Event;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelStorage;
import dev.steward.sandbox.demo.ModelView;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Compares the input topics, the reports, the API server's audit log and the cluster. It asks the services nothing. */
final class ChaosVerdict {
    private record Call(Instant time, String verb, String resource, String namespace) {}

    private final String kafka;
    private final KubernetesClient kubernetes;
    private final ChaosWitness witness;
    private final List<Event> sent;
    private final World world = new World(Integer.MAX_VALUE);
    private final StringBuilder topics = new StringBuilder();
    private final Set<Message> messages = new HashSet<>();

    ChaosVerdict(String kafka, KubernetesClient kubernetes, ChaosWitness witness, List<Event> sent) {
        this.kafka = kafka;
        this.kubernetes = kubernetes;
        this.witness = witness;
        this.sent = sent;
    }

    void check(Path auditLog, List<Path> logs) throws IOException {
        try (Tail tail = Tail.open(Connection.to(kafka), EnumSet.allOf(Topic.Kind.class))) {
            await().pollInSameThread()
                    .pollInterval(Duration.ofSeconds(2))
                    .atMost(Duration.ofMinutes(4))
                    .untilAsserted(() -> {
                        tail.catchUp(this::note);
                        assertThat(messages).containsAll(sent);
                        world.models().forEach(this::checkEnd);
                        world.controllers().forEach(ChaosVerdict::checkEnd);
                    });
        }
        assertThat(world.letters()).isEmpty();
        List<Call> calls = calls(auditLog);
        checkOwnership(calls);
        int erased = checkVolumes();
        int locks = world.models().stream()
                .mapToInt(model -> checkLock(model, calls))
                .sum();
        checkPasswords(logs);
        assertThat(List.of(calls.size(), erased, locks, witness.passwords.size()))
                .as("each check had something to look at")
                .doesNotContain(0);
        System.out.printf(
                "Checked %d events about %d models, %d writes, %d locks, %d volumes of which %d were erased, and %d passwords.%n",
                sent.size(),
                world.models().size(),
                calls.size(),
                locks,
                witness.claimsByVolume.size(),
                erased,
                witness.passwords.size());
    }

    private void note(Delivery delivery) {
        topics.append(new String(delivery.record().value(), UTF_8));
        if (delivery.topic().kind() != Topic.Kind.INTERNAL) {
            world.note(delivery).ifPresent(messages::add);
        }
    }

    private void checkEnd(KnownModel model) {
        var view = new ModelView(kubernetes, new ModelName(model.name()));
        model.latest(MigrationPhaseChanged.class)
                .ifPresent(last -> assertThat(model.latest(MigrationStatus.class))
                        .as(model.label())
                        .hasValueSatisfying(report -> assertThat(report)
                                .returns(last.phase(), MigrationStatus::phase)
                                .returns(false, MigrationStatus::locked)
                                .returns(MigrationStatus.Outcome.SUCCEEDED, MigrationStatus::outcome)));
        if (model.isDying()) {
            assertThat(model.status())
                    .hasValueSatisfying(report -> assertThat(report)
                            .returns(ModelStatus.Status.REMOVED, ModelStatus::status)
                            .returns(null, ModelStatus::reason));
            assertThat(view.namespace().filter(_ -> !model.name().equals(ChaosWitness.COLLEAGUES)))
                    .isEmpty();
            return;
        }
        KnownApplication db = model.findApplication("db").orElseThrow();
        assertThat(model.status().map(ModelStatus::status)).contains(ModelStatus.Status.AVAILABLE);
        assertThat(model.findApplication("web")
                        .flatMap(KnownApplication::status)
                        .map(ApplicationStatus::status))
                .contains(ApplicationStatus.Status.REMOVED);
        assertThat(db.status())
                .hasValueSatisfying(report -> assertThat(report)
                        .returns(ApplicationStatus.Status.ACTIVE, ApplicationStatus::status)
                        .returns(db.wantedScale(), ApplicationStatus::readyUnits)
                        .returns(
                                Map.of(
                                        "application",
                                        db.lastRequest().orElseThrow().version()),
                                ApplicationStatus::observed));
        assertThat(view.names(StatefulSet.class)).containsExactly("db");
        assertThat(view.names(Pod.class)).hasSize(db.wantedScale());
        assertThat(view.pointsAt(
                        "db",
                        model.lastSuccess()
                                .map(MigrationPhaseChanged::target)
                                .orElse(model.latest(ModelCreated.class)
                                        .orElseThrow()
                                        .controller())))
                .as("%s is at its controller", db.label())
                .isTrue();
        assertThat(db.timeline().stream()
                        .flatMap(moment -> moment.message() instanceof ApplicationStatus report
                                ? Stream.ofNullable(report.passwordHash())
                                : Stream.empty())
                        .distinct())
                .hasSize(1);
    }

    private static void checkEnd(KnownController controller) {
        Event last = controller.lastRequest().orElseThrow();
        assertThat(controller.status())
                .hasValueSatisfying(report -> assertThat(report)
                        .returns(Map.of("controller", last.version()), ExternalControllerStatus::observed)
                        .returns(
                                last instanceof ExternalControllerAdded
                                        ? ExternalControllerStatus.Status.CONNECTED
                                        : ExternalControllerStatus.Status.REMOVED,
                                ExternalControllerStatus::status));
    }

    /** A create of a namespace names none in its address, and a volume is in none. */
    private void checkOwnership(List<Call> calls) {
        assertThat(calls)
                .allMatch(call -> call.namespace().startsWith("chaos-")
                        || call.resource().equals("persistentvolumes")
                        || (call.resource().equals("namespaces") && call.verb().equals("create")));
        assertThat(kubernetes.namespaces().withName(ChaosWitness.COLLEAGUES).get())
                .isEqualTo(witness.colleagues);
    }

    private int checkVolumes() {
        var gone = new HashMap<>(witness.claimsByVolume);
        kubernetes
                .persistentVolumes()
                .list()
                .getItems()
                .forEach(volume -> gone.remove(volume.getMetadata().getName()));
        assertThat(gone.values())
                .allMatch(
                        claim -> {
                            KnownModel model = new Lookup(world).model(claim.getNamespace());
                            return model.latest(ModelDying.class)
                                            .filter(dying -> dying.storage() == ModelStorage.DESTROY)
                                            .isPresent()
                                    || (claim.getName().contains("-web-")
                                            && model.findApplication("web")
                                                            .orElseThrow()
                                                            .latest(ApplicationRemoved.class)
                                                            .orElseThrow()
                                                            .storage()
                                                    == ApplicationStorage.DESTROY);
                        },
                        "was erased on request");
        return gone.size();
    }

    /** From the first report that says so until the event that lifts it was sent. Returns how many such times there were. */
    private static int checkLock(KnownModel model, List<Call> calls) {
        Optional<Instant> from = first(model, message -> message instanceof MigrationStatus report && report.locked());
        Optional<Instant> until = first(
                model,
                message -> message instanceof MigrationPhaseChanged event
                        && !event.phase().running());
        Instant success = first(
                        model,
                        message -> message instanceof MigrationPhaseChanged event
                                && event.phase().succeeded())
                .orElse(Instant.MAX);
        if (from.isEmpty() || from.get().isAfter(until.orElseThrow())) {
            return 0;
        }
        assertThat(calls)
                .as("writes under the lock of the %s", model.label())
                .filteredOn(call -> call.namespace().equals(model.name())
                        && call.time().isAfter(from.get())
                        && call.time().isBefore(until.get()))
                .allMatch(call -> call.resource().equals("secrets")
                        && call.verb().equals("patch")
                        && call.time().isAfter(success));
        return 1;
    }

    private void checkPasswords(List<Path> logs) throws IOException {
        for (Path log : logs) {
            topics.append(Files.readString(log));
        }
        String everything = topics.toString();
        assertThat(witness.passwords.stream()
                        .flatMap(password ->
                                Stream.of(password, Base64.getEncoder().encodeToString(password.getBytes(UTF_8))))
                        .filter(everything::contains))
                .isEmpty();
    }

    private static Optional<Instant> first(KnownModel model, Predicate<Message> test) {
        return model.timeline().stream()
                .filter(moment -> test.test(moment.message()))
                .map(Moment::time)
                .findFirst();
    }

    /** A server that is killed may leave its last line unfinished, and the next one's first follows it. */
    private static List<Call> calls(Path auditLog) throws IOException {
        try (Stream<String> lines = Files.lines(auditLog)) {
            return lines.map(line ->
                            JsonMapper.shared().readTree(line.substring(line.lastIndexOf("{\"kind\":\"Event\""))))
                    .filter(entry -> entry.path("userAgent").asString("").equals("steward"))
                    .map(entry -> new Call(
                            Instant.parse(entry.path("requestReceivedTimestamp").asString()),
                            entry.path("verb").asString(),
                            entry.at("/objectRef/resource").asString(),
                            entry.at("/objectRef/namespace").asString("")))
                    .toList();
        }
    }
}
