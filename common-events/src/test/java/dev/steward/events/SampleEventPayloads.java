package dev.steward.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.codec.Envelope;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.input.UnitDead;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.Filesystem;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.Container;
import dev.steward.events.spec.Port;
import dev.steward.events.spec.Specification;
import dev.steward.events.spec.Storage;
import dev.steward.events.spec.UnitTeardown;
import dev.steward.events.value.Address;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ClusterName;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import dev.steward.events.value.Resource;
import dev.steward.events.value.UnitName;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Provides one message of each type, in the order of a model's life. The published examples are generated from them.
 */
public final class SampleEventPayloads {
    public static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    public static final String SOURCE_CA = resource("/home-ca.pem");
    public static final String TARGET_CA = resource("/target-ca.pem");

    private static final Instant START = Instant.parse("2027-01-04T09:00:00Z");
    private static final long SEQUENCE = START.toEpochMilli() * 1000;
    private static final ModelName SHOP = new ModelName("shop");
    private static final ApplicationName DB = new ApplicationName("db");
    private static final MigrationId MIGRATION = new MigrationId("move-1");
    private static final Controller SOURCE = new Controller(
            new ControllerUuid("7b9d2c64-1e3f-4a58-8c07-5d6e4f3a2b19"),
            List.of(new Address("192.0.2.10:17070")),
            SOURCE_CA);
    private static final Controller TARGET = new Controller(
            new ControllerUuid("c41a8f07-52d9-4b6e-a3c8-90e1d7f25b64"),
            List.of(new Address("198.51.100.20:17070"), new Address("[2001:db8::20]:17070")),
            TARGET_CA);

    private SampleEventPayloads() {}

    public static List<Message> messages() {
        return List.of(
                new ModelCreated(MODEL, 1, SHOP, false, SOURCE, null),
                new ApplicationDesired(MODEL, DB, 1, 3, database()),
                new ApplicationScaled(MODEL, DB, 2, 2),
                new ApplicationStatus(
                        SEQUENCE,
                        Map.of("application", 2L),
                        MODEL,
                        DB,
                        ApplicationStatus.Status.WAITING,
                        "UnitsDeparting",
                        "db/2 is tearing down",
                        2,
                        3,
                        List.of(),
                        false,
                        List.of("203.0.113.5"),
                        "q1w2e3r4t5y6u7i8o9p0a1s2",
                        List.of(unit(0, null), unit(1, null), unit(2, 2L)),
                        List.of(),
                        List.of("postgres:17"),
                        List.of()),
                new UnitDead(MODEL, UnitName.of(DB, 2), 2, null),
                new ExternalControllerAdded(TARGET.uuid(), 1, "west", TARGET.addresses(), TARGET_CA),
                new ExternalControllerStatus(
                        SEQUENCE,
                        Map.of("controller", 1L),
                        TARGET.uuid(),
                        "west",
                        TARGET.addresses(),
                        TARGET_CA,
                        ExternalControllerStatus.Status.CONNECTED,
                        null,
                        ""),
                new MigrationPhaseChanged(
                        MODEL, 1, MIGRATION, Phase.QUIESCE, TARGET, List.of(new AgentTag("machine-0"))),
                new MigrationReported(
                        SEQUENCE,
                        Map.of("migration", 1L),
                        MODEL,
                        MIGRATION,
                        Phase.QUIESCE,
                        AgentTag.of(DB),
                        true,
                        null,
                        ""),
                new MigrationStatus(
                        SEQUENCE,
                        Map.of("migration", 1L),
                        MODEL,
                        MIGRATION,
                        Phase.QUIESCE,
                        true,
                        MigrationStatus.Outcome.PENDING,
                        "AgentsPending",
                        "machine-0 has not reported",
                        List.of("machine-0"),
                        List.of()),
                new ExternalControllerRemoved(TARGET.uuid(), 2),
                new ApplicationRemoved(MODEL, DB, 3, ApplicationStorage.KEEP),
                new ModelStateChanged(MODEL, 1, ModelRunState.RUNNING),
                new ModelResourcesChanged(MODEL, 1, List.of(new Resource("offer", "shop.db"))),
                new ModelDying(MODEL, 1, true, Duration.ofMinutes(10), ModelStorage.DESTROY, 1L),
                new ModelStatus(
                        SEQUENCE,
                        Map.of("created", 1L, "dying", 1L, "resources", 1L),
                        MODEL,
                        SHOP,
                        ModelStatus.Status.DESTROYING,
                        "NotEmpty",
                        "waiting for the offer shop.db",
                        List.of(new Blocker("offer", "shop.db", "is still in the model", START)),
                        List.of(),
                        START.plusSeconds(600),
                        ClusterName.DEFAULT,
                        Map.of(),
                        List.of()),
                new ModelRestored(MODEL, 2),
                new ModelReleased(MODEL, 1),
                new ModelDestroyState(SEQUENCE, MODEL, true, ModelStorage.DESTROY, 2, false, null),
                new ModelMigrationLock(SEQUENCE, MODEL, 2, false, new ModelMigrationLock.Move(MIGRATION, 5, TARGET)),
                new ModelWorkloads(
                        SEQUENCE,
                        MODEL,
                        ModelWorkloads.Namespace.READY,
                        "",
                        List.of(DB),
                        List.of(),
                        false,
                        2,
                        new ModelName("shop"),
                        null,
                        null));
    }

    public static Envelope envelope(MessageType type) {
        Message data = messages().stream()
                .filter(type.dataClass()::isInstance)
                .findFirst()
                .orElseThrow();
        String id = String.valueOf(messages().indexOf(data) + 1);
        return data instanceof Event
                ? new Envelope(id, "/my-platform", null, data)
                : new Envelope(id, "/steward", START, data);
    }

    private static Specification database() {
        var container = new Container(
                "db",
                "postgres:17",
                null,
                null,
                Map.of("TZ", "UTC"),
                null,
                List.of(Port.of(5432)),
                Map.of("data", "/var/lib/postgresql"),
                Map.of("requests", Map.of("cpu", "100m", "memory", "128Mi")),
                null,
                Map.of("tcpSocket", Map.of("port", 5432)),
                null);
        return new Specification(
                List.of(container),
                null,
                List.of(new Storage("data", "1Gi", null, null)),
                false,
                false,
                new UnitTeardown(Duration.ofMinutes(5)),
                2,
                null,
                null,
                null,
                null,
                false,
                null);
    }

    private static Unit unit(int ordinal, Long dyingVersion) {
        var data = new Filesystem("data", "data-db-" + ordinal, "pv-" + ordinal, "1Gi", Filesystem.Status.ATTACHED);
        return new Unit(
                UnitName.of(DB, ordinal),
                dyingVersion == null ? Unit.Life.ALIVE : Unit.Life.DYING,
                dyingVersion,
                Unit.Status.RUNNING,
                "",
                "203.0.113.1" + ordinal,
                List.of("5432/TCP"),
                List.of(data));
    }

    private static String resource(String name) {
        try (InputStream in = SampleEventPayloads.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
