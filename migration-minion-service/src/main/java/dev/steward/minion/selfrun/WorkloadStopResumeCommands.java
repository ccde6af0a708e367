package dev.steward.minion.selfrun;

import dev.steward.events.report.Reason;
import dev.steward.minion.migration.rules.AgentAnswer;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The user's shell commands that stop and resume the program. An empty command does nothing. */
record WorkloadStopResumeCommands(String lockdown, String unlock, Duration timeout) {
    AgentAnswer lockDown(Map<String, String> environment) throws InterruptedException {
        return run(lockdown, environment, Reason.LOCKDOWN_FAILED, "The lockdown command ");
    }

    AgentAnswer unlock(Map<String, String> environment) throws InterruptedException {
        return run(unlock, environment, Reason.UNLOCK_FAILED, "The unlock command ");
    }

    /**
     * Runs the command with the agent's own output streams. Its output may hold secrets, so it never goes into a
     * report.
     */
    private AgentAnswer run(String command, Map<String, String> environment, Reason reason, String subject)
            throws InterruptedException {
        if (command.isBlank()) {
            return AgentAnswer.SUCCESS;
        }
        var builder = new ProcessBuilder("/bin/sh", "-c", command).inheritIO().redirectInput(new File("/dev/null"));
        builder.environment().putAll(environment);
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            return AgentAnswer.failed(reason, subject + "could not be started: " + e.getMessage());
        }
        try {
            if (!process.waitFor(timeout)) {
                return AgentAnswer.failed(reason, subject + "did not end within " + timeout.toMillis() / 1000.0 + " s");
            }
            return process.exitValue() == 0
                    ? AgentAnswer.SUCCESS
                    : AgentAnswer.failed(reason, subject + "exited with status " + process.exitValue());
        } finally {
            if (process.isAlive()) {
                // The shell is killed before its children, or it would start its next command.
                List<ProcessHandle> children = process.descendants().toList();
                process.destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }
}
