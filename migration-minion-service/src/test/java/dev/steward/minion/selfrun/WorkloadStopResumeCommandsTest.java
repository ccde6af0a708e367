package dev.steward.minion.selfrun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.minion.migration.rules.AgentAnswer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkloadStopResumeCommandsTest {
    @TempDir
    Path dir;

    @Test
    void theShellDoesNotInterpretTheValueOfAVariable() throws Exception {
        Path out = dir.resolve("out");
        var commands = new WorkloadStopResumeCommands("printf %s \"$ID\" >\"$OUT\"", "", Duration.ofMinutes(1));

        assertThat(commands.lockDown(Map.of("ID", "$(false);'", "OUT", out.toString())))
                .isEqualTo(AgentAnswer.SUCCESS);
        assertThat(out).hasContent("$(false);'");
        assertThat(commands.unlock(Map.of())).isEqualTo(AgentAnswer.SUCCESS);
    }

    @Test
    void aFailedCommandReportsItsExitStatus() throws Exception {
        assertThat(new WorkloadStopResumeCommands("", "exit 3", Duration.ofMinutes(1)).unlock(Map.of()))
                .isEqualTo(new AgentAnswer("UnlockFailed", "The unlock command exited with status 3"));
    }

    @Test
    void aCommandThatTakesTooLongIsEndedWithItsChildren() throws Exception {
        Path pid = dir.resolve("pid");
        var commands = new WorkloadStopResumeCommands("sleep 600 & echo $! >\"$PID\"; wait", "", Duration.ofSeconds(1));

        assertThat(commands.lockDown(Map.of("PID", pid.toString())))
                .isEqualTo(new AgentAnswer("LockdownFailed", "The lockdown command did not end within 1.0 s"));
        long child = Long.parseLong(Files.readString(pid).strip());
        // A process that has ended but that nobody has reaped has no command any more.
        await().until(() -> ProcessHandle.of(child)
                .flatMap(process -> process.info().command())
                .isEmpty());
    }
}
