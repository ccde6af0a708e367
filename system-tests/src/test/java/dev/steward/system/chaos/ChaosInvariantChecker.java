package dev.steward.system.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.client.KafkaConnection;
import dev.steward.client.ReceivedKafkaRecord;
import dev.steward.client.TopicReader;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.NameLookup;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.client.readmodel.TimestampedEventPayload;
import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.Event;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import dev.steward.system.chaos.ChaosFinding.Check;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.header.Header;
import tools.jackson.databind.json.JsonMapper;

/**
 * Checks the guarantees by comparing the input topics, the reports, the API server's audit log and the cluster. It
 * does not call the services. Use each instance only once.
 */
final class ChaosInvariantChecker {
    static final String USER_AGENT = "steward";

    private record Call(Instant time, String verb, String resource, String namespace) {}

    private final String kafka;
    private final KubernetesClient kubernetes;
    private final PasswordAndVolumeRecorder recorder;
    private final List<Event> sent;
    private final ReadModel world = new ReadModel(Integer.MAX_VALUE);
    private final Map<String, StringBuilder> textsByPlace = new HashMap<>();
    private final Set<Message> messages = new HashSet<>();
    private final List<ChaosFinding> findings = new ArrayList<>();
    private List<Call> calls = List.of();
    private int erased;
    private int locks;

    ChaosInvariantChecker(
            String kafka, KubernetesClient kubernetes, PasswordAndVolumeRecorder recorder, List<Event> sent) {
        this.kafka = kafka;
        this.kubernetes = kubernetes;
        this.recorder = recorder;
        this.sent = sent;
    }

    /** Waits up to {@code patience} for the events to take effect, and then returns every broken guarantee. */
    List<ChaosFinding> findViolations(Duration timeout, Path auditLog, List<Path> logs) throws IOException {
        findings.addAll(awaitEffects(timeout));
        assertThat(messages).as("what Kafka has").containsAll(sent);
        world.deadLetters()
                .forEach(letter -> addFinding(Check.DEAD_LETTER, letter.origin().toString(), letter.cause()));
        calls = calls(auditLog);
        checkOwnership();
        checkVolumes();
        world.models().forEach(this::checkLock);
        checkPasswords(logs);
        return List.copyOf(findings);
    }

    /** Fails if any check had nothing to examine, because such a check passes without proving anything. */
    void requireEvidence() {
        assertThat(List.of(calls.size(), erased, locks, recorder.passwords.size()))
                .as("each check had something to look at")
                .doesNotContain(0);
        System.out.printf(
                "Checked %d events about %d models, %d writes, %d locks, %d volumes of which %d were erased, and %d passwords.%n",
                sent.size(),
                world.models().size(),
                calls.size(),
                locks,
                recorder.claimsByVolume.size(),
                erased,
                recorder.passwords.size());
    }

    private List<ChaosFinding> awaitEffects(Duration timeout) {
        Instant deadline = Instant.now().plus(timeout);
        try (TopicReader reader = TopicReader.open(KafkaConnection.to(kafka), EnumSet.allOf(Topic.Kind.class))) {
            return await().pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofSeconds(2))
                    .forever()
                    .until(
                            () -> {
                                reader.catchUp(this::note);
                                return ChaosEndStateChecker.missingFrom(world, kubernetes);
                            },
                            missing -> missing.isEmpty() || Instant.now().isAfter(deadline));
        }
    }

    private void note(ReceivedKafkaRecord delivery) {
        StringBuilder text =
                textsByPlace.computeIfAbsent("topic " + delivery.position().topic(), _ -> new StringBuilder());
        Stream.concat(
                        Stream.of(delivery.record().key(), delivery.record().value()),
                        Stream.of(delivery.record().headers().toArray()).map(Header::value))
                .filter(Objects::nonNull)
                .forEach(bytes -> text.append(new String(bytes, UTF_8)));
        if (delivery.topic().kind() != Topic.Kind.INTERNAL) {
            world.add(delivery).ifPresent(messages::add);
        }
    }

    /**
     * Checks that all writes were in the models' namespaces. The audit log names no namespace for a volume or for
     * the creation of a namespace, so those are skipped.
     */
    private void checkOwnership() {
        calls.stream()
                .filter(call -> !call.namespace().startsWith("chaos-")
                        && !call.resource().equals("persistentvolumes")
                        && !(call.resource().equals("namespaces") && call.verb().equals("create")))
                .forEach(call ->
                        addFinding(Check.OWNERSHIP, call.resource(), "was written outside the models: " + call));
        if (!recorder.foreignNamespace.equals(kubernetes
                .namespaces()
                .withName(PasswordAndVolumeRecorder.FOREIGN_NAMESPACE)
                .get())) {
            addFinding(Check.OWNERSHIP, "namespace " + PasswordAndVolumeRecorder.FOREIGN_NAMESPACE, "has changed");
        }
    }

    private void checkVolumes() {
        var gone = new HashMap<>(recorder.claimsByVolume);
        kubernetes
                .persistentVolumes()
                .list()
                .getItems()
                .forEach(volume -> gone.remove(volume.getMetadata().getName()));
        erased = gone.size();
        gone.forEach((volume, claim) -> {
            if (!wasToBeErased(claim)) {
                addFinding(
                        Check.VOLUME,
                        volume,
                        "was erased unasked, with " + claim.getNamespace() + "/" + claim.getName());
            }
        });
    }

    private boolean wasToBeErased(ObjectReference claim) {
        ModelProjection model = new NameLookup(world).model(claim.getNamespace());
        return model.latest(ModelDying.class)
                        .filter(dying -> dying.storage() == ModelStorage.DESTROY)
                        .isPresent()
                || model.applications().stream()
                        .filter(application -> claim.getName().contains("-" + application.name() + "-"))
                        .flatMap(application -> application.latest(ApplicationRemoved.class).stream())
                        .anyMatch(removed -> removed.storage() == ApplicationStorage.DESTROY);
    }

    /**
     * Checks that nothing was written under the lock. It lasts from the first report that says {@code locked} until
     * the event that lifts it is sent.
     */
    private void checkLock(ModelProjection model) {
        Instant from = first(model, message -> message instanceof MigrationStatus report && report.locked());
        Instant until = first(
                model,
                message -> message instanceof MigrationPhaseChanged event
                        && !event.phase().running());
        Instant success = first(
                model,
                message -> message instanceof MigrationPhaseChanged event
                        && event.phase().succeeded());
        if (!from.isBefore(until)) {
            return;
        }
        locks++;
        calls.stream()
                .filter(call -> call.namespace().equals(model.name())
                        && call.time().isAfter(from)
                        && call.time().isBefore(until))
                .filter(call -> !(call.resource().equals("secrets")
                        && call.verb().equals("patch")
                        && call.time().isAfter(success)))
                .forEach(call -> addFinding(
                        Check.LOCK, call.resource() + " of " + model.name(), "were written under the lock: " + call));
    }

    private void checkPasswords(List<Path> logs) throws IOException {
        for (Path log : logs) {
            textsByPlace.put("log " + log.getFileName(), new StringBuilder(Files.readString(log)));
        }
        List<String> encodings = recorder.passwords.stream()
                .flatMap(password -> Stream.of(password, Base64.getEncoder().encodeToString(password.getBytes(UTF_8))))
                .toList();
        textsByPlace.forEach((place, text) -> {
            if (encodings.stream().anyMatch(text.toString()::contains)) {
                addFinding(Check.PASSWORD, place, "holds a password");
            }
        });
    }

    private void addFinding(Check check, String subject, String detail) {
        findings.add(new ChaosFinding(check, subject, detail));
    }

    /** Returns the time of the first message that passes the test, or {@link Instant#MAX} if none does. */
    private static Instant first(ModelProjection model, Predicate<Message> test) {
        return model.timeline().stream()
                .filter(moment -> test.test(moment.message()))
                .map(TimestampedEventPayload::time)
                .findFirst()
                .orElse(Instant.MAX);
    }

    /**
     * Reads Steward's calls. A killed API server may leave its last line unfinished, and the next server appends to
     * that line, so only the last entry of each line is parsed.
     */
    private static List<Call> calls(Path auditLog) throws IOException {
        try (Stream<String> lines = Files.lines(auditLog)) {
            return lines.map(line ->
                            JsonMapper.shared().readTree(line.substring(line.lastIndexOf("{\"kind\":\"Event\""))))
                    .filter(entry -> entry.path("userAgent").asString("").equals(USER_AGENT))
                    .map(entry -> new Call(
                            Instant.parse(entry.path("requestReceivedTimestamp").asString()),
                            entry.path("verb").asString(),
                            entry.at("/objectRef/resource").asString(),
                            entry.at("/objectRef/namespace").asString("")))
                    .toList();
        }
    }
}
