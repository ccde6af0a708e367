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
import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ModelStatus;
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
import java.util.stream.Stream;
import org.apache.kafka.common.header.Header;

/**
 * Checks the guarantees by comparing the input topics, the reports, the API server's audit log and the cluster. It
 * does not call the services. Use each instance only once.
 */
final class ChaosInvariantChecker {
    static final String USER_AGENT = "steward";

    private final String kafka;
    private final KubernetesClient kubernetes;
    private final PasswordAndVolumeRecorder recorder;
    private final List<Event> sent;
    private final ReadModel world = new ReadModel(Integer.MAX_VALUE);
    private final Map<String, StringBuilder> textsByPlace = new HashMap<>();
    private final Set<Message> messages = new HashSet<>();
    private final List<ChaosFinding> findings = new ArrayList<>();
    private AuditLogChecker audit;
    private int erased;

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
        audit = new AuditLogChecker(auditLog, findings::add);
        checkOwnership();
        checkVolumes();
        world.models().forEach(audit::check);
        checkGeneratedSecrets();
        checkPasswords(logs);
        return List.copyOf(findings);
    }

    /** Fails if any check had nothing to examine, because such a check passes without proving anything. */
    void requireEvidence() {
        int lateRestores = (int) world.models().stream()
                .filter(ExpectedModelStatus::isRestoredTooLate)
                .count();
        assertThat(List.of(
                        audit.calls.size(),
                        erased,
                        audit.locks,
                        audit.pauses,
                        audit.retirements,
                        lateRestores,
                        recorder.passwords.size(),
                        recorder.generatedValues.size()))
                .as("each check had something to look at")
                .doesNotContain(0);
        System.out.printf(
                "Checked %d events about %d models, %d writes, %d locks, %d pauses, %d retirements, %d volumes of which %d were erased, and %d passwords.%n",
                sent.size(),
                world.models().size(),
                audit.calls.size(),
                audit.locks,
                audit.pauses,
                audit.retirements,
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
        audit.calls.stream()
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
                        .filter(dying -> dying.storage() == ModelStorage.DESTROY
                                && ExpectedModelStatus.of(model) == ModelStatus.Status.REMOVED)
                        .isPresent()
                || model.applications().stream()
                        .filter(application -> claim.getName().contains("-" + application.name() + "-"))
                        .flatMap(application -> application.latest(ApplicationRemoved.class).stream())
                        .anyMatch(removed -> removed.storage() == ApplicationStorage.DESTROY);
    }

    private void checkGeneratedSecrets() {
        recorder.generatedValues.forEach((namespace, values) -> {
            if (values.size() > 1) {
                addFinding(Check.SECRET, "namespace " + namespace, "has had its generated Secret replaced");
            }
        });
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
}
