package dev.steward.cli.command;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.steward.cli.CliException;
import dev.steward.cli.file.ParsedCliInput;
import dev.steward.cli.file.ParsedManifest;
import dev.steward.cli.view.TerminalPrinter;
import dev.steward.events.MessageType;
import dev.steward.events.input.ApplicationDesired;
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
        description = "Checks definitions, Kubernetes manifests and raw events as the services would, without Kafka.",
        footer = {
            "",
            "Examples:",
            "  steward validate examples/shop.yaml",
            "  steward validate event.json -o json",
            "  kubectl kustomize overlays/production | steward validate -"
        })
public final class ValidateCommand implements Callable<Integer> {
    record Finding(
            String place,
            boolean valid,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean notice,
            String message,
            @Nullable Object content) {
        static Finding valid(ParsedCliInput item, String message, Object content) {
            return new Finding(item.place(), true, false, message, content);
        }
    }

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(
            arity = "0..*",
            paramLabel = "PATH",
            description =
                    "A YAML or JSON file, or a folder of them; - is the standard input. Manifests are checked as one application.")
    List<String> files = new ArrayList<>();

    @Option(
            names = {"-f", "--file"},
            paramLabel = "PATH",
            description = "The same, as for apply.")
    List<String> fileOptions = new ArrayList<>();

    @Mixin
    InputFileOptions input = new InputFileOptions();

    @Mixin
    OutputFormatOption output = new OutputFormatOption();

    @Override
    public Integer call() {
        List<String> paths = Stream.concat(fileOptions.stream(), files.stream()).toList();
        if (paths.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "Name a file.");
        }
        var findings = new ArrayList<Finding>();
        for (ParsedCliInput item : input.read(paths, true)) {
            Finding finding = finding(item);
            if (finding.valid() && !finding.notice()) {
                output.terminal().printText(finding.place() + ": valid " + finding.message());
            } else {
                TerminalPrinter.print(spec.commandLine().getErr(), item.toString());
            }
            findings.add(finding);
        }
        output.terminal().printData(findings, false);
        return findings.stream().allMatch(Finding::valid) ? 0 : CliException.REFUSED;
    }

    private static Finding finding(ParsedCliInput item) {
        return switch (item) {
            case ParsedCliInput.ModelDefinition model ->
                Finding.valid(item, "model " + model.created().name(), model.created());
            case ParsedCliInput.ApplicationDefinition(var _, var model, var desired) ->
                Finding.valid(item, "application " + model + "/" + desired.name() + objectCount(desired), desired);
            case ParsedCliInput.ControllerDefinition(var _, var added) ->
                Finding.valid(item, "controller " + added.key(), added);
            case ParsedCliInput.RawEvent(var _, var message) ->
                Finding.valid(item, MessageType.of(message).type() + " for " + message.key(), message);
            case ParsedManifest manifest ->
                Finding.valid(item, manifest.object().toString(), manifest.object());
            case ParsedCliInput.Notice(var place, var message) -> new Finding(place, true, true, message, null);
            case ParsedCliInput.Fault(var place, var problem) -> new Finding(place, false, false, problem, null);
        };
    }

    private static String objectCount(ApplicationDesired desired) {
        int count = desired.specification().objects().size();
        return count == 0 ? "" : ", objects: " + count;
    }
}
