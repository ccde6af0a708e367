package dev.steward.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.MessageType;
import dev.steward.events.codec.Codec;
import dev.steward.events.report.Report;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the published example events and reports. */
public final class ExampleDefinitionFiles {
    static final Path FOLDER = Path.of("../common-events/examples");

    private ExampleDefinitionFiles() {}

    public static String text(MessageType type) {
        try {
            return Files.readString(FOLDER.resolve(type.type() + ".json"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Report report(MessageType type) {
        return report(text(type));
    }

    public static Report report(String text) {
        return (Report) Codec.decode(text.getBytes(UTF_8)).data();
    }
}
