package dev.steward.cli.command;

import dev.steward.cli.CliException;
import dev.steward.cli.file.CliInputFileParser;
import dev.steward.cli.file.ParsedCliInput;
import dev.steward.cli.view.StatusTableBuilder;
import dev.steward.cli.view.TerminalPrinter;
import dev.steward.client.DeadLetter;
import dev.steward.client.KafkaRecordPosition;
import dev.steward.client.TopicReader;
import dev.steward.client.request.StewardClient;
import dev.steward.events.InvalidEventException;
import dev.steward.events.MessageType;
import dev.steward.events.SafeText;
import dev.steward.events.Topic;
import dev.steward.events.input.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "dead-letters",
        description = "Lists, shows and replays the events that Steward has parked.",
        footer = {
            "",
            "Examples:",
            "  steward dead-letters list",
            "  steward dead-letters show 0:12",
            "  steward dead-letters replay 0:12 -f mended.json"
        })
public final class DeadLettersCommand {
    record Summary(String id, Instant time, KafkaRecordPosition origin, String cause) {}

    record Details(
            String id,
            Instant time,
            KafkaRecordPosition origin,
            String cause,
            String cuts,
            String key,
            Map<String, String> headers,
            String value) {}

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Command(description = "Lists the newest thousand, newest first.")
    void list(@Mixin KafkaOptions kafka, @Mixin OutputFormatOption output) {
        try (StewardClient client = kafka.open(Set.of(Topic.Kind.DEAD_LETTER))) {
            List<DeadLetter> deadLetters = client.readModel().deadLetters();
            output.terminal().show(List.of(StatusTableBuilder.deadLetters(deadLetters)));
            output.terminal()
                    .printData(
                            deadLetters.stream()
                                    .map(letter -> new Summary(
                                            letter.id(), letter.received().time(), letter.origin(), letter.cause()))
                                    .toList(),
                            false);
            if (deadLetters.isEmpty()) {
                output.terminal().printText("There are no dead letters.");
            } else if (client.readModel().deadLetterCount() > deadLetters.size()) {
                TerminalPrinter.print(
                        spec.commandLine().getErr(),
                        (client.readModel().deadLetterCount() - deadLetters.size()) + " older ones are not listed.");
            }
        }
    }

    @Command(description = "Shows one, with its key, headers and value.")
    void show(@Parameters(paramLabel = "ID") String id, @Mixin KafkaOptions kafka, @Mixin OutputFormatOption output) {
        DeadLetter letter = find(id, kafka);
        TerminalPrinter terminal = output.terminal();
        terminal.show(List.of(StatusTableBuilder.deadLetters(List.of(letter))));
        if (!letter.truncation().isEmpty()) {
            terminal.printText("Cut: " + letter.truncation());
        }
        terminal.printText("Key: " + letter.key());
        letter.headers().forEach((name, value) -> terminal.printText("Header " + name + ": " + value));
        terminal.printText("Value:");
        letter.value().lines().forEach(terminal::printText);
        terminal.printData(
                new Details(
                        letter.id(),
                        letter.received().time(),
                        letter.origin(),
                        letter.cause(),
                        letter.truncation(),
                        letter.key(),
                        letter.headers(),
                        letter.value()),
                false);
    }

    @Command(
            description =
                    "Sends one again, if it is valid now, or a mended event in its place. The letter stays on its topic.")
    void replay(
            @Parameters(paramLabel = "ID") String id,
            @Option(
                            names = {"-f", "--file"},
                            paramLabel = "FILE",
                            description = "The mended event.")
                    @Nullable
                    String file,
            @Mixin KafkaOptions kafka,
            @Mixin OutputFormatOption output) {
        DeadLetter letter = find(id, kafka);
        Topic topic = Stream.of(Topic.values())
                .filter(it -> it.kind() == Topic.Kind.INPUT
                        && it.nameUnder(kafka.prefix).equals(letter.origin().topic()))
                .findFirst()
                .orElseThrow(
                        () -> CliException.refused("It did not come from one of this installation's input topics."));
        Event event = file == null ? originalEvent(letter, topic) : correctedEvent(file, topic);
        try (StewardClient client = kafka.open(Set.of(Topic.Kind.INPUT))) {
            if (client.readModel()
                    .subjectOf(event)
                    .latest(event.getClass())
                    .filter(existing -> existing.version() >= event.version())
                    .isPresent()) {
                throw CliException.refused(
                        "An event of this type and subject with version " + event.version()
                                + " or higher is on the topic, so this one would change nothing. Raise its version, and give it with -f.");
            }
            client.send(List.of(event));
        }
        output.terminal().printText("Sent " + MessageType.of(event).type() + " for " + event.key() + ".");
        output.terminal().printData(MessageWithEventType.of(event), false);
    }

    private static Event originalEvent(DeadLetter letter, Topic topic) {
        if (!letter.truncation().isEmpty()) {
            throw CliException.refused(
                    "The letter is not whole (" + letter.truncation() + "). Give the event with -f.");
        }
        try {
            return (Event) letter.decodeAs(topic);
        } catch (InvalidEventException e) {
            throw CliException.refused(
                    "It would be parked again: " + e.getMessage() + "\nMend it, and give it with -f.");
        }
    }

    private static Event correctedEvent(String file, Topic topic) {
        List<ParsedCliInput> items = CliInputFileParser.read(file);
        CliInputFileParser.throwIfAnyFault(items);
        if (items.size() == 1
                && items.getFirst() instanceof ParsedCliInput.RawEvent(var _, Event event)
                && MessageType.of(event).topic() == topic) {
            return event;
        }
        throw CliException.refused(file + " must hold one event for the topic that the letter came from.");
    }

    private static DeadLetter find(String id, KafkaOptions kafka) {
        var found = new ArrayList<DeadLetter>();
        try (TopicReader reader = TopicReader.open(kafka.connection(), Set.of(Topic.Kind.DEAD_LETTER))) {
            reader.catchUp(received -> Stream.of(new DeadLetter(received))
                    .filter(letter -> letter.id().equals(id))
                    .forEach(found::add));
        }
        return found.stream()
                .findFirst()
                .orElseThrow(() -> CliException.refused("There is no dead letter " + SafeText.quoted(id)
                        + ". `steward dead-letters list` gives their ids."));
    }
}
