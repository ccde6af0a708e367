package dev.steward.cli.command;

import dev.steward.cli.view.StatusExplanation;
import dev.steward.client.request.StewardClient;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "why",
        description =
                "Says what a model or an application waits for, since when, and what to do. It also shows warnings.",
        footer = {"", "Examples:", "  steward why shop", "  steward why shop/db -o json"})
public final class WhyCommand implements Runnable {
    @Parameters(paramLabel = "MODEL[/APPLICATION]")
    String name = "";

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @Mixin
    OutputFormatOption output = new OutputFormatOption();

    @Override
    public void run() {
        try (StewardClient client = kafka.open(StewardClient.EVERYTHING)) {
            StatusExplanation why = StatusExplanation.of(client.lookup().modelOrApplication(name));
            output.terminal().show(why, Instant.now());
            output.terminal().printData(why, false);
        }
    }
}
