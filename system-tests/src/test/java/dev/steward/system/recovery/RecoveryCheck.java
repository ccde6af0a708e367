package dev.steward.system.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.client.ReceivedKafkaRecord;
import dev.steward.events.MessageType;
import dev.steward.events.Topic;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.Event;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Report;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.Address;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import dev.steward.juju.conf.JujuAgentConfFiles;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.DedicatedSandbox;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.ServiceReplica;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Opens what a release has stored. Then it replays the events, restores an older backup, empties the database and
 * lets the retention expire.
 */
@Tag("slow")
class RecoveryCheck {
    /** This is higher than the versions in any fixture. */
    private long version = 1000;

    @AutoClose
    private final DedicatedSandbox steward = new DedicatedSandbox("recovery");

    @AutoClose
    private final StandInController peer = StandInController.start();

    private final Address peerAddress = peer.details().addresses().getFirst();
    private final Map<String, ModelUuid> models = new HashMap<>();

    @AutoClose
    private final EventAndReportClient platform = new EventAndReportClient(steward.kafka.bootstrap(), _ -> {});

    @TempDir
    Path agentData;

    static Stream<PreviousReleaseDataFixture> fixtures() throws IOException {
        try (Stream<Path> dirs = Files.list(PreviousReleaseDataFixture.ALL)) {
            return dirs.sorted().map(PreviousReleaseDataFixture::new).toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void nothingIsLostOrRevived(PreviousReleaseDataFixture fixture) throws Exception {
        theFixtureLoadsWithoutChanges(fixture);
        aReplayChangesNothing(fixture);
        DatabaseBackup older = DatabaseBackup.take(steward);
        pendingWorkResumes();
        List<String> cluster = objectVersions();
        Map<String, String> reportSummaries = reportSummaries();

        steward.stop();
        older.restore(steward);
        // A real backup would be older than the lease, so let the leases expire.
        for (String schema : DedicatedSandbox.SCHEMAS) {
            steward.query("UPDATE " + schema + ".leader SET lease_until = lease_until - interval '1 hour'");
        }
        steward.start();
        assertConvergesTo(cluster, reportSummaries);

        steward.stop();
        DatabaseBackup.dropAll(steward);
        steward.start("-Dsteward.retention=15s");
        assertConvergesTo(cluster, reportSummaries);

        obsoleteRowsAndReportsExpire();
        aReplayChangesNothing(fixture);
        assertThat(objectVersions()).isEqualTo(cluster);
    }

    private void theFixtureLoadsWithoutChanges(PreviousReleaseDataFixture fixture) throws Exception {
        fixture.load(steward, peerAddress, agentData);
        for (PreviousReleaseDataFixture.Line line : fixture.lines(peerAddress)) {
            if (Codec.decode(line.value().getBytes(UTF_8)).data() instanceof ModelCreated created) {
                models.put(created.name().value(), created.modelUuid());
            }
        }
        await().atMost(Duration.ofMinutes(1))
                .until(() -> PreviousReleaseDataFixture.objects(steward, List.of(Pod.class)).stream()
                                .filter(pod -> ((Pod) pod).getStatus().getPodIP() != null)
                                .count()
                        == 2);
        // No event and no table knows of this model.
        steward.cluster
                .client()
                .resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName("unheard-of")
                        .withLabels(
                                StewardLabels.of(new ModelUuid(UUID.randomUUID().toString())))
                        .endMetadata()
                        .build())
                .create();
        List<String> cluster = objectVersions();
        Map<String, String> reportSummaries = reportSummaries();
        // The upgrade isolates every model, but it may not write the policy under a migration's lock.
        reportSummaries.compute(
                MessageType.MODEL_STATUS + " " + models.get("locked"),
                (_, summary) -> summary.replace("AVAILABLE", "WAITING"));

        steward.start();
        awaitReport(ModelStatus.class, models.get("locked"), report -> Reason.MIGRATION_LOCK.matches(report.reason()));
        assertConvergesTo(cluster, reportSummaries);

        assertThat(
                        steward.query(
                                "SELECT last_error FROM provisioner.work WHERE failures > 0 UNION ALL SELECT last_error FROM undertaker.work WHERE failures > 0"))
                .isEmpty();
        await().untilAsserted(() -> assertThat(
                        reports(ExternalControllerStatus.class).getLast().reason())
                .isEqualTo(Reason.WRONG_CERTIFICATE.code()));
    }

    private void aReplayChangesNothing(PreviousReleaseDataFixture fixture) throws Exception {
        List<String> cluster = objectVersions();
        int published =
                steward.topics().read(Topic.Kind.REPORT, Topic.Kind.INTERNAL).size();

        fixture.send(steward, peerAddress, topic -> topic.kind() == Topic.Kind.INPUT);
        steward.awaitIdle();

        assertThat(steward.topics().read(Topic.Kind.REPORT, Topic.Kind.INTERNAL))
                .hasSize(published);
        assertThat(steward.topics().read(Topic.Kind.DEAD_LETTER)).isEmpty();
        assertThat(objectVersions()).isEqualTo(cluster);
    }

    private void pendingWorkResumes() throws Exception {
        ModelUuid shop = models.get("shop");
        var db = new ApplicationName("db");
        var files = new JujuAgentConfFiles(agentData, PreviousReleaseDataFixture.AGENT);
        String conf = files.read().text();
        send(new MigrationPhaseChanged(
                models.get("locked"), ++version, new MigrationId("locked:1"), Phase.ABORT, null, List.of()));
        send(new ModelResourcesChanged(models.get("stuck"), ++version, List.of()));
        try (var _ = ServiceReplica.startAgent(
                Map.of("STEWARD_KAFKA_BOOTSTRAP", steward.kafka.bootstrap()),
                "--tag=" + PreviousReleaseDataFixture.AGENT,
                "--data-dir=" + agentData)) {
            send(new MigrationPhaseChanged(
                    shop,
                    ++version,
                    new MigrationId("shop:2"),
                    Phase.QUIESCE,
                    peer.details(),
                    List.of(PreviousReleaseDataFixture.AGENT)));
            awaitReport(
                    MigrationStatus.class,
                    shop,
                    report -> report.locked() && report.outcome() == MigrationStatus.Outcome.SUCCEEDED);
            send(new MigrationPhaseChanged(shop, ++version, new MigrationId("shop:2"), Phase.ABORT, null, List.of()));
        }
        assertThat(files.read().text()).isEqualTo(conf);
        // A service that loses its database reads this removal again. It must not then delete the claim of the
        // deployment that follows.
        send(new ApplicationRemoved(shop, db, ++version, ApplicationStorage.DESTROY));
        awaitReport(
                ApplicationStatus.class, shop + "/db", report -> report.status() == ApplicationStatus.Status.REMOVED);
        send(new ApplicationDesired(
                shop, db, ++version, 1, Json.read(SampleApplicationSpecs.WITH_STORAGE, Specification.class)));
        awaitReport(
                ApplicationStatus.class, shop + "/db", report -> report.status() == ApplicationStatus.Status.ACTIVE);
        awaitReport(
                ApplicationStatus.class,
                models.get("locked") + "/db",
                report -> report.status() == ApplicationStatus.Status.ACTIVE && report.readyUnits() == 2);
        awaitReport(ModelStatus.class, models.get("stuck"), report -> report.status() == ModelStatus.Status.REMOVED);
        steward.awaitIdle();
    }

    private void obsoleteRowsAndReportsExpire() throws Exception {
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            assertThat(steward.query("SELECT model_uuid FROM provisioner.application WHERE wanted LIKE '%containers%'"))
                    .containsExactlyInAnyOrder(
                            models.get("shop").value(), models.get("locked").value());
            assertThat(steward.query("SELECT id FROM migration_minion.answer")).isEmpty();
            assertThat(reports(ApplicationStatus.class))
                    .map(ApplicationStatus::reason)
                    .containsOnlyOnce(Reason.EXPIRED.code());
        });
        steward.awaitIdle();
        var last = new HashMap<String, byte[]>();
        steward.topics()
                .read(Topic.Kind.REPORT)
                .forEach(it -> last.put(
                        new String(it.record().key(), UTF_8), it.record().value()));
        assertThat(last.entrySet())
                .filteredOn(record -> record.getKey().matches(".*/[A-Z]+/.*"))
                .hasSizeGreaterThan(6)
                .allMatch(record -> record.getValue() == null);
        assertThat(steward.replicas)
                .allSatisfy(replica -> assertThat(replica.log()).content().doesNotContain("Skipping", " ERROR "));
    }

    private void assertConvergesTo(List<String> cluster, Map<String, String> reportSummaries) throws Exception {
        steward.awaitIdle();
        assertThat(reportSummaries()).isEqualTo(reportSummaries);
        assertThat(objectVersions()).isEqualTo(cluster);
    }

    /** Returns each object's UID and version, which any write by Steward would change. */
    private List<String> objectVersions() {
        return PreviousReleaseDataFixture.objects(
                        steward,
                        Stream.concat(PreviousReleaseDataFixture.KINDS.stream(), Stream.of(PersistentVolumeClaim.class))
                                .toList())
                .stream()
                .map(object -> String.join(
                        " ",
                        object.getKind(),
                        object.getMetadata().getName(),
                        object.getMetadata().getUid(),
                        object instanceof StatefulSet
                                ? object.getMetadata().getGeneration().toString()
                                : object.getMetadata().getResourceVersion()))
                .toList();
    }

    /** Returns a summary of the last report on each model, application and migration. */
    private Map<String, String> reportSummaries() {
        var last = new TreeMap<String, String>();
        for (Report report : reports(Report.class)) {
            Object summary = switch (report) {
                case ModelStatus it -> it.status();
                case ApplicationStatus it -> Arrays.asList(it.status(), it.scale(), it.passwordHash());
                case MigrationStatus it -> List.of(it.phase(), it.locked(), it.outcome());
                default -> null;
            };
            if (summary != null) {
                last.put(MessageType.of(report) + " " + report.key(), summary + " " + report.observed());
            }
        }
        return last;
    }

    private <R extends Report> List<R> reports(Class<R> type) {
        return steward.topics().read(Topic.Kind.REPORT).stream()
                .filter(it -> it.record().value() != null)
                .map(ReceivedKafkaRecord::message)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    private void send(Event event) {
        platform.send(_ -> event);
    }

    private <R extends Report> void awaitReport(Class<R> type, Object key, Predicate<R> test) {
        platform.await(type, key, key.toString(), test);
    }
}
