package dev.steward.cli.command;

import dev.steward.cli.file.CliInputReader;
import dev.steward.cli.file.ParsedCliInput;
import dev.steward.events.InvalidEventException;
import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.value.ApplicationName;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say how {@code apply} and {@code validate} read files, and which application gets the manifests. */
final class InputFileOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec = CommandSpec.create();

    @Option(
            names = {"-R", "--recursive"},
            order = 10,
            description = "Also read the folders within folders.")
    boolean recursive;

    @Option(
            names = "--model",
            paramLabel = "MODEL",
            order = 11,
            description = "The model for Kubernetes manifests, by name or UUID.")
    @Nullable
    String model;

    @Option(
            names = "--app",
            paramLabel = "APPLICATION",
            order = 12,
            description = "The application whose objects they become. Objects that they no longer state are pruned.")
    @Nullable
    String application;

    @Option(
            names = "--plain-secrets",
            order = 13,
            description = "Mark Secrets as not secret. Kafka then keeps their values for ever.")
    boolean plainSecrets;

    List<ParsedCliInput> read(List<String> paths, boolean strict) {
        return CliInputReader.read(paths, new CliInputReader.Options(target(), plainSecrets, recursive, strict));
    }

    private CliInputReader.@Nullable Target target() {
        if (model == null && application == null) {
            return null;
        }
        if (model == null || application == null) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--model and --app go together. Add " + (model == null ? "--model MODEL." : "--app APPLICATION."));
        }
        NameValidationPattern.DNS_LABEL.check("--model", model.toLowerCase(Locale.ROOT));
        try {
            return new CliInputReader.Target(model, new ApplicationName(application));
        } catch (InvalidEventException e) {
            throw e.under("--app");
        }
    }
}
