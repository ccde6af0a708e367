package dev.steward.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.sandbox.SuiteService;
import dev.steward.sandbox.TrainedBuild;
import dev.steward.sandbox.command.SandboxCommand;
import dev.steward.sandbox.host.ChildProcess;
import dev.steward.sandbox.host.Launch;
import dev.steward.sandbox.host.PrivateFiles;
import dev.steward.sandbox.host.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A service that a test runs as a process, in addition to any that a sandbox runs. Its log stays under
 * {@code target}.
 */
record Replica(ChildProcess process, Path log) implements AutoCloseable {
    static final Path BUILD =
            Boolean.getBoolean("steward.untrained") ? SandboxCommand.home() : TrainedBuild.of(SandboxCommand.home());

    /** Starts the service with these JVM options. */
    static Replica start(SuiteService service, String kafka, String database, String... options) {
        return start(
                service,
                Map.of("STEWARD_KAFKA_BOOTSTRAP", kafka, "STEWARD_DATABASE_URL", database, "SERVER_PORT", "0"),
                List.of(options),
                List.of());
    }

    static Replica startAgent(Map<String, String> environment, String... flags) {
        return start(
                SuiteService.MIGRATION_MINION,
                environment,
                List.of(),
                Stream.concat(Stream.of("agent"), Stream.of(flags)).toList());
    }

    static Replica start(
            SuiteService service, Map<String, String> environment, List<String> options, List<String> arguments) {
        Path dir = PrivateFiles.directory(Path.of("target", "sandboxes", "replicas"));
        Path log = dir.resolve(service + "-" + UUID.randomUUID() + ".log");
        return new Replica(
                new Launch(service.toString(), dir, log)
                        .with(Programs.java(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
                        .with(options.toArray())
                        .with(service.jvmOptions(BUILD).toArray())
                        .with("-jar", service.jar(BUILD))
                        .with(arguments.toArray())
                        .environment(environment)
                        .start(),
                log);
    }

    void awaitReady() {
        process.awaitReady(this::hasCaughtUp);
    }

    boolean hasCaughtUp() {
        return PrivateFiles.read(log).orElse("").contains("Caught up and working");
    }

    URI address() {
        Matcher port = Pattern.compile("started on port ([0-9]+)")
                .matcher(PrivateFiles.read(log).orElseThrow());
        return URI.create(
                "http://127.0.0.1:" + port.results().findFirst().orElseThrow().group(1));
    }

    /** Returns the response body of one of a service's actuator endpoints. */
    static String actuator(URI service, String endpoint) {
        try (var body = service.resolve("/actuator/" + endpoint)
                .toURL()
                .openConnection(Proxy.NO_PROXY)
                .getInputStream()) {
            return new String(body.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.terminate();
    }
}
