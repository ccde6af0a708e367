package dev.steward.system.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.Topic;
import dev.steward.events.codec.Json;
import dev.steward.events.value.Address;
import dev.steward.events.value.AgentTag;
import dev.steward.juju.conf.JujuAgentConfFiles;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.system.support.DedicatedSandbox;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;

/** What a release has stored: its tables, its topics, its objects in Kubernetes and an agent's files. */
record PreviousReleaseDataFixture(Path dir) {
    static final Path ALL = Path.of("src", "test", "resources", "fixtures");
    static final AgentTag AGENT = new AgentTag("machine-0");
    static final List<Class<? extends HasMetadata>> KINDS = List.of(
            Namespace.class,
            ServiceAccount.class,
            Role.class,
            RoleBinding.class,
            Secret.class,
            Service.class,
            StatefulSet.class);

    /** Replaces the address of the external controller in the files, so that a test can substitute its own. */
    private static final String PEER = "peer.invalid:17070";

    private static final List<String> AGENT_FILES = List.of("agent.conf", "steward-agent.json");

    record Line(Topic topic, String key, String value, long timestamp) {}

    static List<HasMetadata> objects(DedicatedSandbox steward, List<Class<? extends HasMetadata>> kinds) {
        return kinds.stream()
                .<HasMetadata>flatMap(kind -> steward
                        .cluster
                        .client()
                        .resources(kind)
                        .inAnyNamespace()
                        .withLabel(StewardLabels.MODEL_UUID)
                        .list()
                        .getItems()
                        .stream())
                .toList();
    }

    void write(DedicatedSandbox steward, Address peer, Path agentData) throws Exception {
        Files.createDirectories(dir);
        Files.writeString(
                dir.resolve("tables.txt"), DatabaseBackup.take(steward).text().replace(peer.value(), PEER));
        Files.write(
                dir.resolve("topics.jsonl"),
                steward.topics().read(Topic.Kind.values()).stream()
                        .map(it -> new Line(
                                it.topic(),
                                new String(it.record().key(), UTF_8),
                                new String(it.record().value(), UTF_8).replace(peer.value(), PEER),
                                it.record().timestamp()))
                        .map(Json::write)
                        .toList());
        Files.write(
                dir.resolve("objects.jsonl"),
                objects(steward, KINDS).stream()
                        .map(steward.cluster.client().getKubernetesSerialization()::asJson)
                        .toList());
        for (String file : AGENT_FILES) {
            Files.writeString(
                    dir.resolve(file),
                    Files.readString(
                            new JujuAgentConfFiles(agentData, AGENT).directory().resolve(file)));
        }
    }

    /** Loads everything except the input topics. Those stay empty, so that the services must rely on their tables. */
    void load(DedicatedSandbox steward, Address peer, Path agentData) throws Exception {
        new DatabaseBackup(read("tables.txt", peer)).restore(steward);
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", steward.kafka.bootstrap()))) {
            admin.createTopics(Stream.of(Topic.values())
                            .map(topic -> new NewTopic(topic.nameUnder("steward"), 3, (short) 1)
                                    .configs(Map.of("retention.ms", "-1")))
                            .toList())
                    .all()
                    .get();
        }
        send(steward, peer, topic -> topic.kind() != Topic.Kind.INPUT);
        KubernetesClient kubernetes = steward.cluster.client();
        for (String line : Files.readAllLines(dir.resolve("objects.jsonl"))) {
            HasMetadata object = kubernetes.getKubernetesSerialization().unmarshal(line);
            object.getMetadata().setResourceVersion(null);
            kubernetes.resource(object).create();
        }
        for (String file : AGENT_FILES) {
            Files.copy(
                    dir.resolve(file),
                    Files.createDirectories(new JujuAgentConfFiles(agentData, AGENT).directory())
                            .resolve(file));
        }
    }

    void send(DedicatedSandbox steward, Address peer, Predicate<Topic> which) throws IOException {
        try (var producer = steward.topics().producer(Map.of())) {
            lines(peer).stream().filter(line -> which.test(line.topic())).forEach(line -> {
                var _ = producer.send(new ProducerRecord<>(
                        line.topic().nameUnder("steward"),
                        null,
                        line.timestamp(),
                        line.key().getBytes(UTF_8),
                        line.value().getBytes(UTF_8)));
            });
        }
    }

    List<Line> lines(Address peer) throws IOException {
        return read("topics.jsonl", peer)
                .lines()
                .map(line -> Json.read(line, Line.class))
                .toList();
    }

    private String read(String file, Address peer) throws IOException {
        return Files.readString(dir.resolve(file)).replace(PEER, peer.value());
    }
}
