package dev.steward.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.steward.client.StatusReportTopicReader;
import dev.steward.events.MessageType;
import dev.steward.events.report.Report;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.server.TestServerProvider;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import tools.jackson.databind.json.JsonMapper;

/**
 * A JUnit extension that gives a test the four services, in one sandbox that all tests share. Tests stay independent
 * by using their own models. Every report that a test reads is validated against its published schema, and must be
 * newer than the last report of its key.
 */
public final class SharedSandbox implements AfterEachCallback {
    private static final String TRUSTED = "trusted-";
    private static final String NAME = System.getProperty("steward.suite", "suite");
    private static final Map<MessageType, Schema> schemas = new ConcurrentHashMap<>();
    private static final Set<ByteBuffer> validated = ConcurrentHashMap.newKeySet();
    private static Sandbox sandbox;

    static {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(60));
        Awaitility.pollInSameThread();
    }

    private final List<Report> reports = new ArrayList<>();
    private final Map<List<?>, Long> sequences = new HashMap<>();
    private final EventAndReportClient platform =
            new EventAndReportClient(sandbox().kafkaBootstrap(), this::check);

    public static synchronized Sandbox sandbox() {
        if (sandbox == null) {
            sandbox = Sandbox.start(options(NAME));
        }
        return sandbox;
    }

    /**
     * Returns the options of a new sandbox, whose logs stay under {@code target}. The lease is short, so that it
     * expires at about the time a killed service is back.
     */
    public static Sandbox.Options options(String name) {
        Path dir = Path.of("target", "sandboxes", name);
        OwnerOnlyFiles.delete(dir);
        return Sandbox.Options.of(ServiceReplica.BUILD, dir)
                .withServers(TestServerProvider.ofTests())
                .withEnvironment(Map.of("STEWARD_LEASE", "6s", "STEWARD_PROVISIONER_TRUSTED_MODELS", TRUSTED + "*"));
    }

    /**
     * Returns the shared sandbox's folder. If Kafka and PostgreSQL run in containers, their files are copied into it
     * first.
     */
    public static Path storedFiles() {
        sandbox().kafka().files();
        sandbox().postgres().files();
        return Path.of("target", "sandboxes", NAME);
    }

    public static KubernetesClient kubernetes() {
        return sandbox().cluster().client();
    }

    public static RawKafkaTestClient topics() {
        return new RawKafkaTestClient(sandbox().kafkaBootstrap());
    }

    public static String freshName() {
        return "m-" + UUID.randomUUID().toString().substring(0, 8);
    }

    public EventAndReportClient platform() {
        return platform;
    }

    /** Returns a model about which no event has been sent yet. */
    public ModelDriver newModel() {
        return new ModelDriver(platform, freshName());
    }

    /** Returns a model whose applications may have {@code trust}. */
    public ModelDriver newTrustedModel() {
        return new ModelDriver(platform, TRUSTED + freshName());
    }

    public static ModelKubernetesObjectReader view(ModelDriver model) {
        return new ModelKubernetesObjectReader(kubernetes(), model.name());
    }

    /** Returns all reports so far whose key begins with the subject. */
    public List<Report> reportsAbout(Object subject) {
        platform.catchUp();
        return reports.stream()
                .filter(report -> report.key().startsWith(subject.toString()))
                .toList();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        try (platform) {
            platform.catchUp();
        }
    }

    private void check(StatusReportTopicReader.Entry entry) {
        Report report = entry.report();
        validate(entry);
        Long before = sequences.put(List.of(report.getClass(), report.key()), report.sequence());
        // A resend after a crash may repeat reports, so only a new report must have a higher sequence.
        if (before != null && !reports.contains(report)) {
            assertThat(report.sequence()).isGreaterThan(before);
        }
        reports.add(report);
    }

    /** Validates each record only once, because every test reads all reports from the beginning. */
    private static void validate(StatusReportTopicReader.Entry entry) {
        var record = ByteBuffer.wrap(entry.raw());
        if (validated.contains(record)) {
            return;
        }
        var data = JsonMapper.shared().readTree(entry.raw()).get("data");
        assertThat(schemas.computeIfAbsent(MessageType.of(entry.report()), SharedSandbox::schema)
                        .validate(data))
                .as("%s", data)
                .isEmpty();
        validated.add(record);
    }

    private static Schema schema(MessageType type) {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(
                        MessageType.class.getResourceAsStream("/dev/steward/events/schemas/" + type.type() + ".json"));
    }
}
