package dev.steward.cli.command;

import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.request.ChangeRequest;
import dev.steward.client.request.ChangeRequestFactory;
import dev.steward.client.request.StewardClient;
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
public final class ReleaseModelCommand extends EventSendingCommandBase {
    @Parameters(paramLabel = "MODEL", description = "By name or UUID.")
    String name = "";

    @Mixin
    ConfirmationPrompt prompt = new ConfirmationPrompt();

    @Override
    Function<StewardClient, List<ChangeRequest>> prepare() {
        return client -> List.of(
                new ChangeRequestFactory(Instant.now()).release(client.lookup().model(name)));
    }

    @Override
    void confirm(StewardClient client, ChangeRequest change) {
        ModelProjection model = client.lookup().model(name);
        prompt.confirm(
                List.of("All of the " + model.label()
                        + " keeps running, but Steward never manages or destroys it again."),
                model.name());
    }
}
