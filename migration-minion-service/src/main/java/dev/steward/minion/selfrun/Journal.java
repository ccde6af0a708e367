package dev.steward.minion.selfrun;

import dev.steward.events.codec.Json;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.conf.InvalidConfException;
import dev.steward.juju.conf.WholeFile;
import dev.steward.minion.model.AgentMemory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** The file that holds an agent's memory. For one thread at a time. */
final class Journal {
    private static final int FORMAT = 1;

    record Content(int format, ModelUuid model, AgentMemory memory) {}

    record Heading(int format) {}

    private final Path file;
    private final ModelUuid model;
    private volatile @Nullable AgentMemory memory;

    private Journal(Path file, ModelUuid model, @Nullable AgentMemory memory) {
        this.file = file;
        this.model = model;
        this.memory = memory;
    }

    /** What it holds about another model is of no use, and is dropped. */
    static Journal open(Path directory, ModelUuid model) throws IOException {
        Path file = directory.resolve("steward-agent.json");
        if (Files.notExists(file)) {
            return new Journal(file, model, null);
        }
        try {
            String text = Files.readString(file);
            if (Json.read(text, Heading.class).format() != FORMAT) {
                throw new InvalidConfException(
                        file + " is not in this release's format; a later one may have written it");
            }
            Content content = Json.read(text, Content.class);
            return new Journal(file, model, model.equals(content.model()) ? content.memory() : null);
        } catch (JacksonException _) {
            throw new InvalidConfException(file + " is damaged. Delete it, and the agent catches up from Kafka");
        }
    }

    /** Empty until the agent has first caught up. */
    Optional<AgentMemory> memory() {
        return Optional.ofNullable(memory);
    }

    void store(AgentMemory next) throws IOException {
        if (!next.equals(memory)) {
            WholeFile.write(file, Json.write(new Content(FORMAT, model, next)));
            memory = next;
        }
    }
}
