package dev.steward.cli.command;

import dev.steward.client.readmodel.EventAndReportProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.request.ChangeRequest;
import dev.steward.client.request.ChangeRequestFactory;
import dev.steward.client.request.StewardClient;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description =
                "Brings back a retired model, or withdraws a blocked destroy. Once Steward has accepted a destroy, it is too late.",
        footer = {"", "Example:", "  steward restore shop --wait"})
public final class RestoreCommand extends EventSendingCommandBase {
    @Parameters(paramLabel = "MODEL", description = "By name or UUID.")
    String name = "";

    @Override
    Function<StewardClient, List<ChangeRequest>> prepare() {
        return client -> List.of(
                new ChangeRequestFactory(Instant.now()).restore(client.lookup().model(name)));
    }

    @Override
    void checkOutcome(EventAndReportProjection subject) {
        if (subject instanceof ModelProjection model) {
            model.destroy().refuseRestoreIfAccepted();
        }
    }
}
