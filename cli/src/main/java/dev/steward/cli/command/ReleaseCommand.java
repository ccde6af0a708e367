package dev.steward.cli.command;

import dev.steward.cli.change.Change;
import dev.steward.cli.change.Requests;
import dev.steward.cli.change.Session;
import dev.steward.cli.state.KnownModel;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "release",
        description = "Has Steward forget a model, and leave the cluster as it is.",
        footer = {"", "Example:", "  steward release shop --wait"})
public final class ReleaseCommand extends ChangeCommand {
    @Parameters(paramLabel = "MODEL", description = "By name or UUID.")
    String name = "";

    @Mixin
    ConfirmationPrompt prompt = new ConfirmationPrompt();

    @Override
    Function<Session, List<Change>> prepare() {
        return client ->
                List.of(new Requests(Instant.now()).release(client.lookup().model(name)));
    }

    @Override
    void confirm(Session client, Change change) {
        KnownModel model = client.lookup().model(name);
        prompt.confirm(
                List.of("All of the " + model.label()
                        + " keeps running, but Steward never manages or destroys it again."),
                model.name());
    }
}
