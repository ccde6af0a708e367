package dev.steward.cli.command;

import dev.steward.events.value.ModelRunState;
import picocli.CommandLine.Command;

@Command(
        name = "suspend",
        description =
                "Stops a model's pods and CronJobs. Its volumes, Secrets and Services stay, and changes are stored until you resume it.",
        footer = {"", "Example:", "  steward suspend shop --wait"})
public final class SuspendCommand extends RunStateCommandBase {
    public SuspendCommand() {
        super(ModelRunState.SUSPENDED);
    }
}
