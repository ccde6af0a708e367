package dev.steward.sandbox;

import dev.steward.sandbox.dir.EnvFile;
import dev.steward.sandbox.dir.SandboxDir;
import dev.steward.sandbox.dir.SandboxDirectoryLock;
import dev.steward.sandbox.host.CloseableStack;
import dev.steward.sandbox.host.ExitHook;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.ParallelTasks;
import dev.steward.sandbox.server.KafkaBroker;
import dev.steward.sandbox.server.PostgresServer;
import dev.steward.sandbox.server.RunningKubernetesCluster;
import dev.steward.sandbox.server.TestServerProvider;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs Kafka, PostgreSQL, Kubernetes and the services from one folder. All of them stop when this is closed or the
 * JVM exits. A failure is a {@link dev.steward.sandbox.host.SandboxException}, with a message for the user.
 */
public final class Sandbox implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Sandbox.class);

    /**
     * What to run, and where.
     *
     * @param home the checkout in which the services were built, or an unpacked release
     * @param dir keeps the data, also after closing
     * @param kubeconfig a cluster to use instead of starting one
     * @param environment more variables for every service
     * @param progress gets a line for each step, from any thread
     */
    public record Options(
            Path home,
            Path dir,
            Optional<Path> kubeconfig,
            Set<StewardService> services,
            Map<String, String> environment,
            Consumer<String> progress,
            TestServerProvider servers) {
        public Options {
            services = Set.copyOf(services);
            environment = Map.copyOf(environment);
        }

        /** Returns options that run all four services on the sandbox's own cluster, and print no progress. */
        public static Options of(Path home, Path dir) {
            return new Options(
                    home,
                    dir,
                    Optional.empty(),
                    Set.of(StewardService.values()),
                    Map.of(),
                    _ -> {},
                    TestServerProvider.LOCAL);
        }

        public Options withKubeconfig(Path file) {
            return new Options(home, dir, Optional.of(file), services, environment, progress, servers);
        }

        public Options withServices(Set<StewardService> only) {
            return new Options(home, dir, kubeconfig, only, environment, progress, servers);
        }

        /** Returns a copy that has these variables in addition to the present ones. */
        public Options withEnvironment(Map<String, String> variables) {
            var all = new HashMap<>(environment);
            all.putAll(variables);
            return new Options(home, dir, kubeconfig, services, all, progress, servers);
        }

        public Options withProgress(Consumer<String> lines) {
            return new Options(home, dir, kubeconfig, services, environment, lines, servers);
        }

        public Options withServers(TestServerProvider source) {
            return new Options(home, dir, kubeconfig, services, environment, progress, source);
        }
    }

    private final SandboxServers servers;
    private final SandboxServices services;
    private final ParallelTasks tasks;
    private final CloseableStack resources;

    private Sandbox(SandboxServers servers, SandboxServices services, ParallelTasks tasks, CloseableStack resources) {
        this.servers = servers;
        this.services = services;
        this.tasks = tasks;
        this.resources = resources;
    }

    /** Returns once every service is ready and the {@code env} file is written. A failure leaves nothing running. */
    public static Sandbox start(Options options) {
        options.services().stream().sorted().forEach(service -> ServiceProcess.requireBuilt(service, options.home()));
        var dir = new SandboxDir(options.dir());
        dir.prepare();
        Consumer<String> progress = options.progress().andThen(LOG::info);
        return CloseableStack.closeOnFailure(resources -> {
            resources.add(SandboxDirectoryLock.acquire(dir));
            resources.add(SandboxLogFile.appendTo(dir.logs().resolve("sandbox.log")));
            var running = new CloseableStack();
            var tasks = new ParallelTasks();
            // These close in reverse order. The tasks end first, so whatever they were starting is registered before
            // the servers and services stop.
            resources.add(() -> progress.accept("Stopped."));
            resources.add(running);
            resources.add(tasks);
            resources.add(() -> progress.accept("Stopping the sandbox"));
            running.add(ExitHook.run(resources::close));
            OwnerOnlyFiles.delete(dir.env());

            progress.accept("Starting Kafka, PostgreSQL and Kubernetes in " + dir.root());
            SandboxServers servers = SandboxServers.start(options, tasks, running, progress);
            SandboxServices services = SandboxServices.configure(options, servers.addresses(), progress);
            running.add(services);
            services.start(tasks);
            OwnerOnlyFiles.write(dir.env(), EnvFile.of(servers.addresses()));
            return new Sandbox(servers, services, tasks, resources);
        });
    }

    public String kafkaBootstrap() {
        return servers.kafka().bootstrap();
    }

    public String databaseUrl() {
        return servers.postgres().url();
    }

    public RunningKubernetesCluster cluster() {
        return servers.cluster();
    }

    /** Returns the broker, which a test may stop and start to cause an outage. */
    public KafkaBroker kafka() {
        return servers.kafka();
    }

    /** Returns the database server, which a test may stop and start to cause an outage. */
    public PostgresServer postgres() {
        return servers.postgres();
    }

    /** Returns the base URI of the service's HTTP endpoints. */
    public URI address(StewardService service) {
        return services.get(service).address();
    }

    /** Ends the service with SIGKILL or SIGTERM. It stays down until {@link #restart}. */
    public void stop(StewardService service, boolean kill) {
        services.get(service).stop(kill);
    }

    /** Ends the service with SIGKILL or SIGTERM if it runs, and returns once it is ready again. */
    public void restart(StewardService service, boolean kill) {
        tasks.runAll(List.of(() -> services.restart(service, kill)));
    }

    /** Stops the services and then the servers. Any thread may call it, and more than once. */
    @Override
    public void close() {
        resources.close();
    }
}
