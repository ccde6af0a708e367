package dev.steward.cli.command;

import dev.steward.client.request.ChangeRequest;
import dev.steward.client.request.ChangeRequestFactory;
import dev.steward.client.request.StewardClient;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "scale",
        description =
                "Changes the number of an application's units, or the replicas of its only Deployment or StatefulSet.",
        footer = {"", "Example:", "  steward scale shop/db 5 --wait"})
public final class ScaleCommand extends EventSendingCommandBase {
    @Parameters(index = "0", paramLabel = "MODEL/APPLICATION")
    String application = "";

    @Parameters(index = "1", paramLabel = "UNITS", description = "From 0 to 1000. Volumes are kept.")
    int scale;

    @Override
    Function<StewardClient, List<ChangeRequest>> prepare() {
        return client -> List.of(
                new ChangeRequestFactory(Instant.now()).scale(client.lookup().application(application), scale));
    }
}
