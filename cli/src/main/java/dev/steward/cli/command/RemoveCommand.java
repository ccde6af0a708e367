package dev.steward.cli.command;

import dev.steward.cli.view.DisplayTableCell;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.request.ChangeRequest;
import dev.steward.client.request.ChangeRequestFactory;
import dev.steward.client.request.StewardClient;
import dev.steward.events.value.ApplicationStorage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "remove",
        description =
                "Takes an application down, stops watching an external controller, or says that a model's outside resource has gone.",
        footer = {
            "",
            "Examples:",
            "  steward remove shop/db --wait",
            "  steward remove shop/db --storage destroy",
            "  steward remove west --controller",
            "  steward remove shop --resource offer shop.db"
        })
public final class RemoveCommand extends EventSendingCommandBase {
    @Parameters(paramLabel = "NAME", description = "MODEL/APPLICATION, unless an option says otherwise.")
    String name = "";

    @Option(
            names = "--storage",
            paramLabel = "keep|destroy",
            description =
                    "The data on the application's volumes. Default: keep, or the choice of a removal that stands.")
    @Nullable
    ApplicationStorage storage;

    @Option(names = "--controller", description = "NAME is an external controller's alias or UUID.")
    boolean controller;

    @Option(
            names = "--resource",
            arity = "2",
            paramLabel = "KIND RESOURCE",
            hideParamSyntax = true,
            description = "NAME is the model that had it.")
    List<String> resource = new ArrayList<>();

    @Mixin
    ConfirmationPrompt prompt = new ConfirmationPrompt();

    @Override
    Function<StewardClient, List<ChangeRequest>> prepare() {
        if (Stream.of(storage != null, controller, !resource.isEmpty(), resource.size() > 2)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new ParameterException(
                    prompt.spec.commandLine(), "Give one of --storage, --controller and --resource at most.");
        }
        return client -> {
            var requests = new ChangeRequestFactory(Instant.now());
            if (controller) {
                return List.of(requests.remove(client.lookup().controller(name)));
            }
            return List.of(
                    resource.isEmpty()
                            ? requests.remove(client.lookup().application(name), storage)
                            : requests.removeResource(
                                    client.lookup().model(name), resource.getFirst(), resource.getLast()));
        };
    }

    @Override
    void confirm(StewardClient client, ChangeRequest change) {
        if (storage == ApplicationStorage.DESTROY) {
            ApplicationProjection application = client.lookup().application(name);
            List<String> volumes = DestroyCommand.volumes(application).toList();
            prompt.confirm(
                    List.of("This removes the " + application.label() + " and ERASES the data on its volumes"
                            + (volumes.isEmpty()
                                    ? ", if it has any."
                                    : ": " + DisplayTableCell.of(volumes).text())),
                    application.name().value());
        }
    }
}
