package dev.steward.sandbox;

import dev.steward.sandbox.dir.SandboxDir;
import dev.steward.sandbox.host.ChildProcess;
import dev.steward.sandbox.host.ChildProcessBuilder;
import dev.steward.sandbox.host.ExecutableFinder;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.PortAllocator;
import dev.steward.sandbox.host.SandboxException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One service's JVM, which keeps its port and its log across restarts. */
final class ServiceProcess {
    private static final int PROBE_MILLIS = 5_000;

    private final StewardService service;
    private final Path home;
    private final SandboxDir dir;
    private final int port;
    private final Map<String, String> environment;

    /** Holds the process from the moment it is ready until it is stopped or found dead. */
    private final AtomicReference<@Nullable ChildProcess> serving = new AtomicReference<>();

    ServiceProcess(StewardService service, Path home, SandboxDir dir, int port, Map<String, String> environment) {
        this.service = service;
        this.home = home;
        this.dir = dir;
        this.port = port;
        this.environment = environment;
    }

    static void requireBuilt(StewardService service, Path home) {
        if (!Files.isRegularFile(service.jar(home))) {
            throw new SandboxException(service.jar(home) + " is missing. Build it with mvn package.");
        }
    }

    URI address() {
        return URI.create("http://" + PortAllocator.LOOPBACK + ":" + port);
    }

    Path log() {
        return dir.logs().resolve(service + ".log");
    }

    /** Stops the service if it runs, starts the newest build, and returns once that is ready. */
    synchronized void restart(boolean kill) {
        requireBuilt(service, home);
        stop(kill);
        ChildProcess process = new ChildProcessBuilder(service.toString(), dir.run(), log())
                .with(ExecutableFinder.java(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx256m")
                .with(service.jvmOptions(home).toArray())
                .with("-jar", StewardService.isRelease(home) ? service.jar(home) : copyOfJar())
                .environment(environment)
                .environment(Map.of("SERVER_PORT", String.valueOf(port)))
                .start();
        try {
            OwnerOnlyFiles.write(runFile("pid"), process.pid() + "\n");
            process.awaitReady(this::isReady);
            serving.set(process);
        } catch (RuntimeException e) {
            process.kill();
            stop(true);
            throw e;
        }
    }

    synchronized void stop(boolean kill) {
        ChildProcess process = serving.getAndSet(null);
        if (process != null && kill) {
            process.kill();
        } else if (process != null) {
            process.terminate();
        }
        OwnerOnlyFiles.delete(runFile("pid"));
        OwnerOnlyFiles.delete(runFile("jar"));
    }

    /** Returns true once after each exit that nobody asked for. */
    boolean pollUnexpectedExit() {
        ChildProcess process = serving.get();
        return process != null && !process.isAlive() && serving.compareAndSet(process, null);
    }

    /** Copies the jar, because a JVM reads its jar for as long as it runs, and a rebuild overwrites the original. */
    private Path copyOfJar() {
        try {
            return Files.copy(service.jar(home), runFile("jar"), StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw SandboxException.couldNot("copy " + service.jar(home), e);
        }
    }

    private Path runFile(String extension) {
        return dir.run().resolve(service + "." + extension);
    }

    private boolean isReady() {
        try {
            var probe = (HttpURLConnection)
                    address().resolve("/actuator/health/readiness").toURL().openConnection(Proxy.NO_PROXY);
            probe.setConnectTimeout(PROBE_MILLIS);
            probe.setReadTimeout(PROBE_MILLIS);
            try {
                return probe.getResponseCode() == HttpURLConnection.HTTP_OK;
            } finally {
                probe.disconnect();
            }
        } catch (IOException notYet) {
            return false;
        }
    }
}
