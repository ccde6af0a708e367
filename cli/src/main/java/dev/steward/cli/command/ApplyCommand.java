package dev.steward.cli.command;

import dev.steward.cli.apply.ApplyRequestFactory;
import dev.steward.cli.file.CliInputFileParser;
import dev.steward.cli.file.ParsedCliInput;
import dev.steward.cli.file.ParsedManifest;
import dev.steward.cli.view.TerminalPrinter;
import dev.steward.client.request.ChangeRequest;
import dev.steward.client.request.StewardClient;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "apply",
        description =
                "Creates or changes the models, applications and external controllers in files, or makes Kubernetes manifests an application. It sends only what has changed, and removes no model or application.",
        footer = {
            "",
            "Examples:",
            "  steward apply -f examples/shop.yaml --wait",
            "  steward apply -f models.yaml -f applications.json --dry-run -o yaml",
            "  steward apply -f manifests/ --model shop --app web --wait",
            "  helm template web ./chart | steward apply -f - --model shop --app web"
        })
public final class ApplyCommand extends EventSendingCommandBase {
    @Option(
            names = {"-f", "--file"},
            paramLabel = "PATH",
            required = true,
            arity = "1..*",
            description = "A YAML or JSON file, or a folder of them; - is the standard input.")
    List<String> files = new ArrayList<>();

    @Mixin
    InputFileOptions input = new InputFileOptions();

    @Override
    Function<StewardClient, List<ChangeRequest>> prepare() {
        var items = new ArrayList<>(input.read(files, false));
        items.stream()
                .filter(ParsedManifest.class::isInstance)
                .findFirst()
                .ifPresent(manifest ->
                        items.add(new ParsedCliInput.Fault(manifest.place(), ApplyRequestFactory.NO_TARGET)));
        items.stream()
                .filter(ParsedCliInput.Notice.class::isInstance)
                .forEach(
                        notice -> TerminalPrinter.print(input.spec.commandLine().getErr(), notice.toString()));
        CliInputFileParser.throwIfAnyFault(items);
        return client -> ApplyRequestFactory.changes(items, client.readModel(), Instant.now());
    }
}
