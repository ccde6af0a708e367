package dev.steward.minion.selfrun;

import dev.steward.minion.model.Answer;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The user's shell commands that stop and resume the program. An empty one does nothing. */
record Commands(String lockdown, String unlock, Duration timeout) {
    Answer lockDown(Map<String, String> variables) throws InterruptedException {
        return run(lockdown, variables, "LockdownFailed", "The lockdown command ");
    }

    Answer unlock(Map<String, String> variables) throws InterruptedException {
        return run(unlock, variables, "UnlockFailed", "The unlock command ");
    }

    /** The output may hold secrets, so it goes to the agent's own and never into a report. */
    private Answer run(String command, Map<String, String> variables, String reason, String subject)
            throws InterruptedException {
        if (command.isBlank()) {
            return Answer.SUCCESS;
        }
        var builder = new ProcessBuilder("/bin/sh", "-c", command).inheritIO().redirectInput(new File("/dev/null"));
        builder.environment().putAll(variables);
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            return new Answer(reason, subject + "could not be started: " + e.getMessage());
        }
        try {
            if (!process.waitFor(timeout)) {
                return new Answer(reason, subject + "did not end within " + timeout.toMillis() / 1000.0 + " s");
            }
            return process.exitValue() == 0
                    ? Answer.SUCCESS
                    : new Answer(reason, subject + "exited with status " + process.exitValue());
        } finally {
            if (process.isAlive()) {
                // The shell goes first, or it would go on to its next command.
                List<ProcessHandle> children = process.descendants().toList();
                process.destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }
}
