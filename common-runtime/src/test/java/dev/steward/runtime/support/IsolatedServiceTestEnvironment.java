package dev.steward.runtime.support;

import static java.util.stream.Collectors.joining;

import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubReconcilerScript;
import dev.steward.runtime.testservice.StubServiceApplication;
import dev.steward.runtime.work.WorkKey;
import dev.steward.sandbox.server.SharedServers;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * Gives a test its own database and topic prefix on the shared servers, and starts replicas of the test service on
 * them.
 */
public final class IsolatedServiceTestEnvironment implements AutoCloseable {
    public static final Duration LEASE = Duration.ofSeconds(2);

    private final String name = "t" + UUID.randomUUID().toString().substring(0, 8);
    private final String databaseUrl = SharedServers.postgres().createDatabase(name);
    private final StubReconcilerScript script = new StubReconcilerScript();
    private final String bootstrap;
    private final KafkaTestClient wire;
    private final List<InProcessServiceReplica> replicas = new CopyOnWriteArrayList<>();

    public IsolatedServiceTestEnvironment() {
        this(SharedServers.kafka().bootstrap());
    }

    public IsolatedServiceTestEnvironment(String bootstrap) {
        this.bootstrap = bootstrap;
        this.wire = new KafkaTestClient(name, bootstrap);
    }

    /** Starts a replica and waits until it is ready. Each setting has the form {@code name=value}. */
    public InProcessServiceReplica start(String replica, String... settings) {
        return launch(replica, settings).awaitReady();
    }

    /**
     * Starts a replica without waiting until it is ready. Its timeouts and intervals are about a fifth of the defaults.
     */
    public InProcessServiceReplica launch(String replica, String... settings) {
        var link = new TcpProxy(SharedServers.postgres().address());
        var all = new HashMap<String, String>();
        Stream.of(
                        addresses(),
                        List.of(
                                "steward.database.url="
                                        + databaseUrl.replace(
                                                SharedServers.postgres().address(), link.address()),
                                "steward.lease=" + LEASE,
                                "steward.poll-interval=50ms",
                                "steward.backoff.first=100ms",
                                "steward.backoff.max=1s",
                                "spring.datasource.hikari.connection-timeout=1000",
                                "spring.datasource.hikari.validation-timeout=500",
                                "spring.kafka.consumer.heartbeat-interval=200ms",
                                "spring.kafka.consumer.fetch-max-wait=100ms",
                                "spring.kafka.consumer.properties.max.poll.interval.ms=3000",
                                "spring.main.web-application-type=none",
                                "spring.main.register-shutdown-hook=false",
                                "logging.config=classpath:quiet-logback.xml",
                                "logging.level.root=warn"),
                        List.of(settings))
                .flatMap(List::stream)
                .map(setting -> setting.split("=", 2))
                .forEach(setting -> all.put(setting[0], "--" + setting[0] + "=" + setting[1]));
        var started = new InProcessServiceReplica(
                replica,
                StubServiceApplication.application(replica, script)
                        .run(all.values().toArray(String[]::new)),
                link);
        replicas.add(started);
        return started;
    }

    /** Returns the settings that every replica needs. */
    public List<String> addresses() {
        return List.of(
                "steward.database.url=" + databaseUrl,
                "steward.kafka.bootstrap=" + bootstrap,
                "steward.topics.prefix=" + name);
    }

    public StubReconcilerScript script() {
        return script;
    }

    public KafkaTestClient kafka() {
        return wire;
    }

    /** Returns a direct connection to the database, which bypasses the proxies of the replicas. */
    public JdbcClient database() {
        return JdbcClient.create(new DriverManagerDataSource(databaseUrl + "&currentSchema=scaler"));
    }

    public void execute(String sql) {
        database().sql(sql).update();
    }

    /** Copies the service's tables as they are now. */
    public void backUp() {
        execute("DROP SCHEMA IF EXISTS backup CASCADE; CREATE SCHEMA backup;"
                + forEachTable("CREATE TABLE backup.# AS TABLE #;"));
    }

    /** Puts the tables back as they were at the backup, in one step. */
    public void restore() {
        execute(forEachTable("DELETE FROM #; INSERT INTO # OVERRIDING SYSTEM VALUE TABLE backup.#;"));
    }

    private static String forEachTable(String sql) {
        return Stream.of("intake_offset", "work", "scale", "published", "outbox")
                .map(table -> sql.replace("#", table))
                .collect(joining());
    }

    /** Returns the scale that a run has committed, if there is one. */
    public Optional<Integer> reached(WorkKey key) {
        return database()
                .sql("SELECT reached FROM scale WHERE id = ?")
                .param(key.toString())
                .query(Integer.class)
                .optional();
    }

    public InProcessServiceReplica replicaOf(StubReconcilerScript.Call call) {
        return replicas.stream()
                .filter(replica -> replica.name().equals(call.replica()))
                .findAny()
                .orElseThrow();
    }

    public InProcessServiceReplica replicaBesides(StubReconcilerScript.Call call) {
        return replicas.stream()
                .filter(replica -> !replica.name().equals(call.replica()))
                .findAny()
                .orElseThrow();
    }

    /** Waits until the key is neither due, running nor waiting for a timer, and its reports have been sent. */
    public void awaitSettled(WorkKey key) {
        AwaitilityDefaults.eventually()
                .until(() -> database()
                        .sql("""
                                SELECT NOT EXISTS (SELECT FROM work WHERE subject = ? AND item = ?)
                                   AND NOT EXISTS (SELECT FROM outbox WHERE stream = ?)
                                """)
                        .params(key.subject(), key.item(), key.toString())
                        .query(Boolean.class)
                        .single());
    }

    @Override
    public void close() {
        replicas.forEach(InProcessServiceReplica::close);
        wire.close();
    }
}
