package dev.steward.runtime.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubServiceApplication;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Runs the test service in its own JVM, with the default settings and its web server. */
public final class StubServiceProcess implements AutoCloseable {
    private static final Pattern PORT = Pattern.compile("Tomcat started on port (\\d+)");

    private final String host;
    private final Path log;
    private final Process process;
    private final HttpClient http =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    /** Starts the process. Each setting has the form {@code name=value}. */
    public StubServiceProcess(Path folder, List<String> settings) throws IOException {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                StubServiceApplication.class.getName(),
                "--server.port=0",
                "--logging.level.root=info"));
        settings.forEach(setting -> command.add("--" + setting));
        host = settings.stream()
                .filter(setting -> setting.startsWith("server.address="))
                .map(setting -> setting.split("=", -1)[1])
                .findAny()
                .orElse("127.0.0.1");
        log = Files.createTempFile(folder, "service", ".log");
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        process = builder.start();
    }

    public String log() throws IOException {
        return Files.readString(log);
    }

    public void awaitReady() {
        AwaitilityDefaults.eventually()
                .atMost(Duration.ofMinutes(1))
                .until(() ->
                        PORT.matcher(log()).find() && get("health/readiness").statusCode() == 200);
    }

    public HttpResponse<String> get(String endpoint) throws IOException, InterruptedException {
        String port = PORT.matcher(log()).results().toList().getLast().group(1);
        return http.send(
                HttpRequest.newBuilder(URI.create("http://" + host + ":" + port + "/actuator/" + endpoint))
                        .header("X-Forwarded-For", "127.0.0.1")
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    /** Sends SIGTERM. */
    public void terminate() {
        process.destroy();
    }

    public int awaitExit(Duration limit) throws InterruptedException {
        assertThat(process.waitFor(limit)).as("the process has ended").isTrue();
        return process.exitValue();
    }

    /** Kills the process, so that it cannot release its leases. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        http.close();
    }
}
