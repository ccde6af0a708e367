package dev.steward.cli.command;

import dev.steward.cli.view.TerminalPrinter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The option that chooses between text, JSON and YAML output. */
final class OutputFormatOption {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec = CommandSpec.create();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            order = 80,
            description = "text, json or yaml.")
    TerminalPrinter.Format format = TerminalPrinter.Format.TEXT;

    TerminalPrinter terminal() {
        return new TerminalPrinter(
                spec.commandLine().getOut(),
                format,
                spec.commandLine().getColorScheme().ansi().enabled());
    }
}
