package dev.steward.cli.command;

import dev.steward.events.value.ModelRunState;
import picocli.CommandLine.Command;

@Command(
        name = "pause",
        description =
                "Has Steward repair nothing in a model, so that you can work by hand. Its pods keep running, and changes are stored until you resume it.",
        footer = {"", "Example:", "  steward pause shop --wait"})
public final class PauseCommand extends RunStateCommandBase {
    public PauseCommand() {
        super(ModelRunState.PAUSED);
    }
}
