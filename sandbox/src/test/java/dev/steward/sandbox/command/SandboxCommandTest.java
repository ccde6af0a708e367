package dev.steward.sandbox.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.sandbox.StandInService;
import dev.steward.sandbox.host.ExecutableFinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands as processes, with real servers and stand-in services. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class SandboxCommandTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    private record Result(int status, String output) {}

    @TempDir
    Path home;

    private Path dir;

    @BeforeEach
    void build() throws IOException {
        dir = StandInService.installIn(home).resolve(".steward");
    }

    @AfterEach
    void stop() throws Exception {
        assertThat(run("down").status()).isZero();
    }

    @Test
    void aDetachedSandboxRestartsServicesAndComesBackTheSameAfterItIsKilled() throws Exception {
        Result up = run(Map.of("SPRING_DATASOURCE_URL", "elsewhere"), "up", "--detach", "--only", "undertaker");
        assertThat(up.status()).as(up.output()).isZero();
        assertThat(up.output()).contains("Steward is ready");
        assertThat(dir.resolve("logs/undertaker.log")).content().doesNotContain("elsewhere");
        String env = Files.readString(dir.resolve("env"));
        assertThat(env).matches("STEWARD_KAFKA_BOOTSTRAP=127.+\nSTEWARD_DATABASE_URL='jdbc:.+'\nKUBECONFIG=/.+\n");
        assertFails(run("up", "--detach"), "already running");

        ProcessHandle before = process("undertaker");
        assertThat(run("restart", "--kill", "undertaker")).isEqualTo(new Result(0, "undertaker is ready again.\n"));
        assertThat(before.isAlive()).isFalse();
        assertFails(run("restart", "provisioner"), "started without provisioner");

        List<ProcessHandle> started = process("sandbox").descendants().toList();
        process("sandbox").destroyForcibly();
        assertThat(run("down").status()).isZero();
        awaitEnded(started);

        // This start would fail if the control plane had lost its data.
        Result again = run("up", "--detach");
        assertThat(again.status()).as(again.output()).isZero();
        assertThat(dir.resolve("env")).hasContent(env);
        started = process("sandbox").descendants().toList();
        assertThat(run("down").output()).startsWith("Stopped");
        assertThat(started).isNotEmpty().noneMatch(SandboxCommandTest::runs);
        assertThat(dir.resolve("logs/provisioner.log")).content().contains("stopped gracefully");
    }

    @Test
    void aSignalInTheMiddleOfStartingLeavesNoProcess() throws Exception {
        Process up = start(Map.of(StandInService.FAULT, "hang"), "up", "--detach", "--only", "provisioner");
        await().atMost(TIMEOUT).until(() -> Files.exists(dir.resolve("run/provisioner.pid")));
        List<ProcessHandle> started = up.descendants().toList();

        up.toHandle().destroy();

        assertThat(up.waitFor()).isNotZero();
        assertThat(started).isNotEmpty().noneMatch(SandboxCommandTest::runs);
        assertThat(dir.resolve("postgres/postgres.log")).content().contains("database system is shut down");
    }

    @Test
    void downSparesAnUnrelatedProcessThatReusesTheSandboxsPid() throws Exception {
        Process bystander = new ProcessBuilder("cat").start();
        try {
            Files.createDirectories(dir.resolve("run"));
            Files.createFile(dir.resolve("run/lock"));
            Files.writeString(dir.resolve("run/sandbox.pid"), bystander.pid() + "\n");

            assertThat(run("down").output()).startsWith("No sandbox is running");

            assertThat(bystander.isAlive()).isTrue();
        } finally {
            bystander.destroy();
        }
    }

    @Test
    void aWrongArgumentGetsAMessageThatNamesIt() throws Exception {
        assertFails(run("restart", "undertaker"), "No sandbox is running");
        assertFails(run("up", "--only", "gravedigger"), "Choose from provisioner, undertaker");
        assertThat(dir).doesNotExist();
        assertFails(run("up", "--detach", "--kubeconfig", "absent"), "There is no kubeconfig");
    }

    @Test
    void theDemoRefusesABootstrapWithoutAKubeconfigAndAWildcardAddress() throws Exception {
        assertFails(run("demo", "--bootstrap", "127.0.0.1:1"), "needs --kubeconfig");
        assertFails(run("demo", "--listen", "0.0.0.0"), "needs one address");
    }

    private static void assertFails(Result result, String message) {
        assertThat(result.output()).contains(message).doesNotContain("\tat ");
        assertThat(result.status()).isNotZero();
    }

    private static void awaitEnded(List<ProcessHandle> processes) {
        await().atMost(TIMEOUT)
                .untilAsserted(() -> assertThat(processes).isNotEmpty().noneMatch(SandboxCommandTest::runs));
    }

    /** Returns whether the process runs. A zombie still counts as alive, but has no command. */
    private static boolean runs(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    private ProcessHandle process(String name) throws IOException {
        String pid = Files.readString(dir.resolve("run/" + name + ".pid")).strip();
        return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
    }

    private Result run(String... arguments) throws Exception {
        return run(Map.of(), arguments);
    }

    private Result run(Map<String, String> environment, String... arguments) throws Exception {
        Process process = start(environment, arguments);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), output);
    }

    private Process start(Map<String, String> environment, String... arguments) throws IOException {
        var command = new ArrayList<>(List.of(ExecutableFinder.java().toString(), "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), SandboxCommand.class.getName()));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment);
        return builder.start();
    }
}
