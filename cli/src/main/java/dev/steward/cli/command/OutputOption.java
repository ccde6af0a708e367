package dev.steward.cli.command;

import dev.steward.cli.view.Terminal;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Chooses between text for people and values for programs. */
final class OutputOption {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec = CommandSpec.create();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            order = 80,
            description = "text, json or yaml.")
    Terminal.Format format = Terminal.Format.TEXT;

    Terminal terminal() {
        return new Terminal(
                spec.commandLine().getOut(),
                format,
                spec.commandLine().getColorScheme().ansi().enabled());
    }
}
