package dev.steward.cli.command;

import dev.steward.events.value.ModelRunState;
import picocli.CommandLine.Command;

@Command(
        name = "resume",
        description =
                "Lets a paused or suspended model run again, with the replicas that it had and the changes that were stored.",
        footer = {"", "Example:", "  steward resume shop --wait"})
public final class ResumeCommand extends RunStateCommandBase {
    public ResumeCommand() {
        super(ModelRunState.RUNNING);
    }
}
