package dev.steward.cli.command;

import dev.steward.cli.Stop;
import dev.steward.cli.file.Item;
import dev.steward.cli.file.UserFile;
import dev.steward.cli.view.Terminal;
import dev.steward.events.MessageType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "validate",
        description = "Checks definitions and raw events as the services would, without Kafka.",
        footer = {"", "Examples:", "  steward validate examples/shop.yaml", "  steward validate event.json -o json"})
public final class ValidateCommand implements Callable<Integer> {
    record Finding(
            String place,
            boolean valid,
            String message,
            @Nullable Object content) {}

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(
            arity = "0..*",
            paramLabel = "FILE",
            description = "Definitions in YAML or JSON, or structured CloudEvents; - is the standard input.")
    List<String> files = new ArrayList<>();

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "The same, as for apply.")
    List<String> flagged = new ArrayList<>();

    @Mixin
    OutputOption output = new OutputOption();

    @Override
    public Integer call() {
        List<Finding> findings = Stream.concat(flagged.stream(), files.stream())
                .flatMap(file -> UserFile.read(file).stream())
                .map(ValidateCommand::finding)
                .toList();
        if (findings.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "Name a file.");
        }
        for (Finding finding : findings) {
            if (finding.valid()) {
                output.terminal().say(finding.place() + ": valid " + finding.message());
            } else {
                Terminal.print(spec.commandLine().getErr(), finding.place() + ": " + finding.message());
            }
        }
        output.terminal().emit(findings, false);
        return findings.stream().allMatch(Finding::valid) ? 0 : Stop.REFUSED;
    }

    private static Finding finding(Item item) {
        return switch (item) {
            case Item.ModelDefinition model ->
                new Finding(item.place(), true, "model " + model.created().name(), model.created());
            case Item.ApplicationDefinition(var place, var model, var desired) ->
                new Finding(place, true, "application " + model + "/" + desired.name(), desired);
            case Item.ControllerDefinition(var place, var added) ->
                new Finding(place, true, "controller " + added.key(), added);
            case Item.RawEvent(var place, var message) ->
                new Finding(place, true, MessageType.of(message).type() + " for " + message.key(), message);
            case Item.Fault(var place, var problem) -> new Finding(place, false, problem, null);
        };
    }
}
