package dev.steward.cli.command;

import dev.steward.cli.change.Applying;
import dev.steward.cli.change.Change;
import dev.steward.cli.change.Session;
import dev.steward.cli.file.Item;
import dev.steward.cli.file.UserFile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "apply",
        description =
                "Creates or changes the models, applications and external controllers in files. What is as before is not sent again, and what a file leaves out is not removed.",
        footer = {
            "",
            "Examples:",
            "  steward apply -f examples/shop.yaml --wait",
            "  steward apply -f models.yaml -f applications.json --dry-run -o yaml"
        })
public final class ApplyCommand extends ChangeCommand {
    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            required = true,
            arity = "1..*",
            description = "YAML or JSON; - is the standard input.")
    List<String> files = new ArrayList<>();

    @Override
    Function<Session, List<Change>> prepare() {
        List<Item> items =
                files.stream().flatMap(file -> UserFile.read(file).stream()).toList();
        UserFile.refuseFaults(items);
        return session -> Applying.changes(items, session.world(), Instant.now());
    }
}
