package dev.steward.sandbox.command;

import dev.steward.sandbox.dir.EnvFile;
import dev.steward.sandbox.dir.SandboxDir;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --dir} option, which chooses the sandbox that a command acts on. */
final class SandboxDirOption {
    @Option(
            names = "--dir",
            paramLabel = "DIR",
            description = "The sandbox's folder. Default: .steward beside the launcher.")
    @Nullable
    Path chosen;

    SandboxDir get() {
        return new SandboxDir(chosen != null ? chosen : SandboxCommand.home().resolve(".steward"));
    }

    /** Returns the arguments that make another command act on the same sandbox. */
    String asArgument() {
        return chosen == null ? "" : " --dir " + EnvFile.word(get().root());
    }
}
