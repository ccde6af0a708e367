package dev.steward.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.sandbox.ServiceAotCacheBuilder;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.command.SandboxCommand;
import dev.steward.sandbox.host.ChildProcess;
import dev.steward.sandbox.host.ChildProcessBuilder;
import dev.steward.sandbox.host.ExecutableFinder;
import dev.steward.sandbox.host.OwnerOnlyFiles;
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
public record ServiceReplica(ChildProcess process, Path log) implements AutoCloseable {
    static final Path BUILD = Boolean.getBoolean("steward.untrained")
            ? SandboxCommand.home()
            : ServiceAotCacheBuilder.of(SandboxCommand.home());

    /** Starts the service with these JVM options. */
    public static ServiceReplica start(StewardService service, String kafka, String database, String... options) {
        return start(
                service,
                Map.of("STEWARD_KAFKA_BOOTSTRAP", kafka, "STEWARD_DATABASE_URL", database, "SERVER_PORT", "0"),
                List.of(options),
                List.of());
    }

    public static ServiceReplica startAgent(Map<String, String> environment, String... flags) {
        return start(
                StewardService.MIGRATION_MINION,
                environment,
                List.of(),
                Stream.concat(Stream.of("agent"), Stream.of(flags)).toList());
    }

    public static ServiceReplica start(
            StewardService service, Map<String, String> environment, List<String> options, List<String> arguments) {
        Path dir = OwnerOnlyFiles.directory(Path.of("target", "sandboxes", "replicas"));
        Path log = dir.resolve(service + "-" + UUID.randomUUID() + ".log");
        return new ServiceReplica(
                new ChildProcessBuilder(service.toString(), dir, log)
                        .with(ExecutableFinder.java(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
                        .with(options.toArray())
                        .with(service.jvmOptions(BUILD).toArray())
                        .with("-jar", service.jar(BUILD))
                        .with(arguments.toArray())
                        .environment(environment)
                        .start(),
                log);
    }

    public void awaitReady() {
        process.awaitReady(this::hasCaughtUp);
    }

    public boolean hasCaughtUp() {
        return OwnerOnlyFiles.read(log).orElse("").contains("Caught up and working");
    }

    public URI address() {
        Matcher port = Pattern.compile("started on port ([0-9]+)")
                .matcher(OwnerOnlyFiles.read(log).orElseThrow());
        return URI.create(
                "http://127.0.0.1:" + port.results().findFirst().orElseThrow().group(1));
    }

    /** Returns the response body of one of a service's actuator endpoints. */
    public static String actuator(URI service, String endpoint) {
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
