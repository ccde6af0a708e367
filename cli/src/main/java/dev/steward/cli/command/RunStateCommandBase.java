package dev.steward.cli.command;

import dev.steward.client.request.ChangeRequest;
import dev.steward.client.request.ChangeRequestFactory;
import dev.steward.client.request.StewardClient;
import dev.steward.events.value.ModelRunState;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Parameters;

/** The base of the commands that pause, suspend and resume a model. */
abstract class RunStateCommandBase extends EventSendingCommandBase {
    private final ModelRunState state;

    @Parameters(paramLabel = "MODEL", description = "By name or UUID.")
    String name = "";

    RunStateCommandBase(ModelRunState state) {
        this.state = state;
    }

    @Override
    final Function<StewardClient, List<ChangeRequest>> prepare() {
        return client -> List.of(new ChangeRequestFactory(Instant.now())
                .changeState(client.lookup().model(name), state));
    }
}
