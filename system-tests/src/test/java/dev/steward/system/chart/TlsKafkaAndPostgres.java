package dev.steward.system.chart;

import dev.steward.events.Topic;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.command.SandboxCommand;
import dev.steward.sandbox.server.KafkaBroker;
import dev.steward.sandbox.server.PostgresServer;
import dev.steward.system.support.ShellCommands;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialAlteration;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/**
 * Runs Kafka and PostgreSQL with TLS and passwords on one address, using exactly the topics, ACLs and SQL in
 * docs/security.md. The set-up uses their loopback ports, which pods cannot reach.
 */
final class TlsKafkaAndPostgres implements AutoCloseable {
    private static final int KAFKA_PORT = 9093;
    private static final int POSTGRES_PORT = 5432;

    private final String host;
    private final Path certificate;
    private final String manual = Files.readString(SandboxCommand.home().resolve("docs/security.md"));
    private final String seed = UUID.randomUUID().toString();
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    TlsKafkaAndPostgres(String host, Path dir) throws Exception {
        this.host = host;
        certificate = dir.resolve("ca.crt");
        Path key = dir.resolve("server.key");
        ShellCommands.run(
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "rsa:2048",
                "-nodes",
                "-subj",
                "/CN=test",
                "-addext",
                "subjectAltName=IP:" + host,
                "-keyout",
                key,
                "-out",
                certificate);
        startKafka(
                dir,
                Files.writeString(dir.resolve("server.pem"), Files.readString(key) + Files.readString(certificate)));
        startPostgres(dir, key);
    }

    Path certificate() {
        return certificate;
    }

    String bootstrap() {
        return host + ":" + KAFKA_PORT;
    }

    String database() {
        return "jdbc:postgresql://" + host + ":" + POSTGRES_PORT + "/steward";
    }

    String password(String user) {
        return seed + "-" + user;
    }

    String login(String user) {
        return "org.apache.kafka.common.security.scram.ScramLoginModule required username=\"%s\" password=\"%s\";"
                .formatted(user, password(user));
    }

    Map<String, String> clientSettings(String user) {
        return Map.of(
                "bootstrap.servers",
                bootstrap(),
                "security.protocol",
                "SASL_SSL",
                "sasl.mechanism",
                "SCRAM-SHA-512",
                "sasl.jaas.config",
                login(user),
                "ssl.truststore.type",
                "PEM",
                "ssl.truststore.location",
                certificate.toString());
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable server : opened) {
            server.close();
        }
    }

    private void startKafka(Path dir, Path keyAndCertificate) throws Exception {
        KafkaBroker kafka = KafkaBroker.start(
                dir.resolve("kafka"),
                Map.of(
                        "listeners",
                        "SASL_SSL://" + bootstrap(),
                        "listener.security.protocol.map",
                        "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL",
                        "sasl.enabled.mechanisms",
                        "SCRAM-SHA-512",
                        "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config",
                        "org.apache.kafka.common.security.scram.ScramLoginModule required;",
                        "ssl.keystore.type",
                        "PEM",
                        "ssl.keystore.location",
                        keyAndCertificate.toString(),
                        "authorizer.class.name",
                        "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                        "super.users",
                        "User:ANONYMOUS"));
        opened.push(kafka);
        var acls = new ArrayList<AclBinding>();
        var users = new ArrayList<UserScramCredentialAlteration>();
        for (String line : manual.split("\\| Principal .*\n.*\n", 2)[1]
                .lines()
                .takeWhile(row -> row.startsWith("|"))
                .toList()) {
            String[] cells = line.split("\\|", -1);
            String user = names(cells[1]).getFirst();
            users.add(new UserScramCredentialUpsertion(
                    user, new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096), password(user)));
            names(cells[2]).forEach(topic -> acls.add(acl(user, AclOperation.READ, ResourceType.TOPIC, topic)));
            names(cells[3]).forEach(topic -> acls.add(acl(user, AclOperation.WRITE, ResourceType.TOPIC, topic)));
            names(cells[4]).forEach(group -> acls.add(acl(user, AclOperation.READ, ResourceType.GROUP, group)));
            names(cells[5]).forEach(id -> acls.add(acl(user, AclOperation.WRITE, ResourceType.TRANSACTIONAL_ID, id)));
        }
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka.bootstrap()))) {
            admin.createTopics(Stream.of(Topic.values())
                            .map(topic -> new NewTopic(topic.nameUnder("steward"), 2, (short) 1)
                                    .configs(
                                            topic.kind() == Topic.Kind.REPORT || topic.kind() == Topic.Kind.INTERNAL
                                                    ? Map.of(
                                                            "cleanup.policy",
                                                            "compact",
                                                            "min.compaction.lag.ms",
                                                            "604800000")
                                                    : Map.of("retention.ms", "-1", "retention.bytes", "-1")))
                            .toList())
                    .all()
                    .get();
            admin.createAcls(acls).all().get();
            admin.alterUserScramCredentials(users).all().get();
        }
    }

    private void startPostgres(Path dir, Path key) throws IOException, SQLException {
        PostgresServer postgres = PostgresServer.start(dir.resolve("postgres"));
        opened.push(postgres);
        String sql = manual.split("```sql\n", 2)[1].split("```", 2)[0];
        try (var connection = DriverManager.getConnection(postgres.url());
                var statement = connection.createStatement()) {
            for (StewardService service : StewardService.values()) {
                statement.execute(sql.replace("provisioner", service.toString().replace('-', '_'))
                        .replace("...", password(service.toString())));
            }
            statement.execute("ALTER SYSTEM SET ssl_cert_file = '" + certificate + "'");
            statement.execute("ALTER SYSTEM SET ssl_key_file = '" + key + "'");
            statement.execute("ALTER SYSTEM SET ssl = on");
        }
        Files.writeString(
                postgres.files().resolve("pg_hba.conf"),
                "host all steward all scram-sha-256\nhostssl all all all scram-sha-256\n");
        postgres.stop();
        postgres.start();
        forward(Integer.parseInt(postgres.address().split(":", -1)[1]));
    }

    /**
     * Forwards connections to the sandbox's PostgreSQL, which listens only on loopback. TLS passes through
     * unchanged.
     */
    private void forward(int port) throws IOException {
        var listener = new ServerSocket(POSTGRES_PORT, 200, InetAddress.ofLiteral(host));
        opened.push(listener);
        ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
        var _ = threads.submit(() -> {
            while (true) {
                Socket client = listener.accept();
                var server = new Socket(InetAddress.getLoopbackAddress(), port);
                for (List<Socket> ends : List.of(List.of(client, server), List.of(server, client))) {
                    var _ = threads.submit(() -> {
                        try (Socket to = ends.getLast()) {
                            to.setTcpNoDelay(true);
                            return ends.getFirst().getInputStream().transferTo(to.getOutputStream());
                        }
                    });
                }
            }
        });
    }

    private static List<String> names(String cell) {
        return Pattern.compile("`([^`]+)`")
                .matcher(cell)
                .results()
                .map(name -> name.group(1))
                .toList();
    }

    private static AclBinding acl(String user, AclOperation operation, ResourceType type, String name) {
        return new AclBinding(
                new ResourcePattern(type, "steward." + name, PatternType.LITERAL),
                new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW));
    }
}
