package dev.steward.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.cli.CliException;
import dev.steward.cli.view.TerminalPrinter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Scanner;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Asks the user to type a name before an action that cannot be undone. */
final class ConfirmationPrompt {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec = CommandSpec.create();

    @Option(
            names = {"-y", "--yes"},
            order = 60,
            description = "Do not ask.")
    boolean yes;

    void confirm(List<String> consequences, String name) {
        if (yes) {
            return;
        }
        PrintWriter err = spec.commandLine().getErr();
        consequences.forEach(line -> TerminalPrinter.print(err, line));
        err.print("To go on, type " + name + ": ");
        err.flush();
        var answers = new Scanner(System.in, UTF_8);
        if (!answers.hasNextLine()) {
            throw CliException.refused("\nThere was no answer, so nothing was sent. In a script, give --yes.");
        }
        if (!answers.nextLine().strip().equals(name)) {
            throw CliException.refused("That is not " + name + ", so nothing was sent.");
        }
    }
}
