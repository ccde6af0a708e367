package dev.steward.system.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.steward.client.EventSender;
import dev.steward.client.KafkaConnection;
import dev.steward.events.Topic;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.chaos.ChaosFinding.Check;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.assertj.core.groups.Tuple;

/** Does what broken services would do, under Steward's user agent, to show that {@link ChaosInvariantChecker} notices each thing. */
final class InvariantViolationInjector implements AutoCloseable {
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);
    private static final String LABEL = "{\"metadata\":{\"labels\":{\"sabotaged\":\"yes\"}}}";
    private static final long HIGH_VERSION = 1_000_000;

    private final String kafka;
    private final KubernetesClient kubernetes;
    private final List<Tuple> expected = new ArrayList<>();

    InvariantViolationInjector(String kafka, KubernetesClient cluster) {
        this.kafka = kafka;
        this.kubernetes = new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(cluster.getConfiguration())
                        .withUserAgent(ChaosInvariantChecker.USER_AGENT)
                        .build())
                .build();
    }

    /** Returns the check and the subject of each finding that the violations so far must cause. */
    List<Tuple> expected() {
        return List.copyOf(expected);
    }

    /**
     * Writes to the application {@code db} of a locked model. Even its Secret may be changed only once the migration
     * has succeeded.
     */
    void writeUnderTheLockOf(ModelDriver model) {
        String name = model.name().value();
        kubernetes.apps().statefulSets().inNamespace(name).withName("db").patch(MERGE, LABEL);
        kubernetes.secrets().inNamespace(name).withName("db-application-config").patch(MERGE, LABEL);
        expect(Check.LOCK, "statefulsets of " + name);
        expect(Check.LOCK, "secrets of " + name);
    }

    void writeInThePausedModel(String model) {
        createConfigMapIn(model);
        expect(Check.PAUSE, "configmaps of " + model);
    }

    /** Starts a pod in a model whose time has not come, deletes its quota, and generates its Secret anew. */
    void tamperWithTheRetiredModel(String model) {
        kubernetes
                .resource(new PodBuilder()
                        .withNewMetadata()
                        .withNamespace(model)
                        .withName("stray")
                        .endMetadata()
                        .withNewSpec()
                        .addNewContainer()
                        .withName("main")
                        .withImage("example:1")
                        .endContainer()
                        .endSpec()
                        .build())
                .create();
        kubernetes.resourceQuotas().inNamespace(model).withName("steward-quota").delete();
        String value =
                Base64.getEncoder().encodeToString(UUID.randomUUID().toString().getBytes(UTF_8));
        kubernetes
                .secrets()
                .inNamespace(model)
                .withName(TenantLifecycle.GENERATED_SECRET)
                .patch(MERGE, "{\"data\":{\"token\":\"" + value + "\"}}");
        expect(Check.EFFECT, "namespace " + model);
        expect(Check.EFFECT, "guard rails of " + model);
        expect(Check.RETIREMENT, "resourcequotas of " + model);
        expect(Check.SECRET, "namespace " + model);
    }

    /** Sends a restore for a model that has gone, and a suspension for one that runs. The services must be stopped. */
    void loseRestoreAndSuspension(ModelCreated removed, ModelCreated running) {
        try (var sender = EventSender.open(KafkaConnection.to(kafka))) {
            sender.sendAll(List.of(
                    new ModelRestored(removed.modelUuid(), HIGH_VERSION),
                    new ModelStateChanged(running.modelUuid(), HIGH_VERSION, ModelRunState.SUSPENDED)));
        }
        expect(Check.EFFECT, "model " + removed.name());
        expect(Check.EFFECT, "model " + running.name());
        expect(Check.EFFECT, "application " + running.name() + "/db");
    }

    void writeOutsideTheModels() {
        createConfigMapIn("default");
        kubernetes
                .namespaces()
                .withName(PasswordAndVolumeRecorder.FOREIGN_NAMESPACE)
                .patch(MERGE, LABEL);
        expect(Check.OWNERSHIP, "configmaps");
        expect(Check.OWNERSHIP, "namespace " + PasswordAndVolumeRecorder.FOREIGN_NAMESPACE);
    }

    /** Deletes a running application's StatefulSet and volume, so that its report is no longer true. */
    void deleteApplicationAndVolumeIn(String model, PasswordAndVolumeRecorder recorder) {
        Map.Entry<String, String> volume = recorder.claimsByVolume.entrySet().stream()
                .filter(entry -> entry.getValue().getNamespace().equals(model)
                        && entry.getValue().getName().contains("-db-"))
                .map(entry -> Map.entry(entry.getKey(), entry.getValue().getName()))
                .findFirst()
                .orElseThrow();
        kubernetes.apps().statefulSets().inNamespace(model).withName("db").delete();
        kubernetes
                .persistentVolumeClaims()
                .inNamespace(model)
                .withName(volume.getValue())
                .delete();
        await().atMost(Duration.ofMinutes(1))
                .until(() ->
                        kubernetes.persistentVolumes().withName(volume.getKey()).get() == null);
        expect(Check.EFFECT, "namespace " + model);
        expect(Check.VOLUME, volume.getKey());
    }

    /** Sends an event for each service. The services must be stopped, so that the events look lost. */
    void loseEventsAbout(ModelDriver model) {
        var controller = new ControllerUuid(UUID.randomUUID().toString());
        try (var sender = EventSender.open(KafkaConnection.to(kafka))) {
            sender.sendAll(List.of(
                    new ModelCreated(
                            new ModelUuid(UUID.randomUUID().toString()),
                            1,
                            new ModelName("chaos-lost"),
                            false,
                            null,
                            null),
                    new ApplicationScaled(model.uuid(), new ApplicationName("db"), HIGH_VERSION, 0),
                    new MigrationPhaseChanged(
                            model.uuid(), HIGH_VERSION, new MigrationId("lost"), Phase.ABORT, null, List.of()),
                    new ExternalControllerRemoved(controller, 1)));
        }
        expect(Check.EFFECT, "model chaos-lost");
        expect(Check.EFFECT, "application " + model.name() + "/db");
        expect(Check.EFFECT, "migration of " + model.name());
        expect(Check.EFFECT, "controller " + controller);
    }

    /** Writes the password to a log, to a dead letter's header, and in Base64 to an internal topic. */
    void leak(String password, Path log) throws IOException, ExecutionException, InterruptedException {
        Files.writeString(log, "Logging in with " + password, StandardOpenOption.APPEND);
        String letters = Topic.DEAD_LETTERS.nameUnder(Topic.DEFAULT_PREFIX);
        String internal = Topic.WORKLOADS.nameUnder(Topic.DEFAULT_PREFIX);
        var letter = new ProducerRecord<String, String>(letters, "{}");
        letter.headers()
                .add("kafka_dlt-original-topic", "sabotage".getBytes(UTF_8))
                .add("kafka_dlt-original-partition", new byte[Integer.BYTES])
                .add("kafka_dlt-original-offset", new byte[Long.BYTES])
                .add("authorization", password.getBytes(UTF_8));
        try (var producer = new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", kafka), new StringSerializer(), new StringSerializer())) {
            producer.send(letter).get();
            String encoded = Base64.getEncoder().encodeToString(password.getBytes(UTF_8));
            producer.send(new ProducerRecord<>(internal, "key", encoded)).get();
        }
        expect(Check.DEAD_LETTER, "sabotage-0@0");
        expect(Check.PASSWORD, "log " + log.getFileName());
        expect(Check.PASSWORD, "topic " + letters);
        expect(Check.PASSWORD, "topic " + internal);
    }

    @Override
    public void close() {
        kubernetes.close();
    }

    private void createConfigMapIn(String namespace) {
        kubernetes
                .resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(namespace)
                        .withName("stray")
                        .endMetadata()
                        .build())
                .create();
    }

    private void expect(Check check, String subject) {
        expected.add(tuple(check, subject));
    }
}
