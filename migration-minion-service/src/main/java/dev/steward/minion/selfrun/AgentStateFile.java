package dev.steward.minion.selfrun;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.steward.events.codec.Json;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.conf.AtomicFileWriter;
import dev.steward.juju.conf.InvalidAgentConfException;
import dev.steward.minion.selfrun.rules.MigrationAgentState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** The file {@code steward-agent.json}, which holds an {@link MigrationAgentState}. Only one thread at a time may store to it. */
final class AgentStateFile {
    private static final int FORMAT = 1;

    record Content(
            int format,
            ModelUuid model,
            @JsonProperty("memory") MigrationAgentState state) {}

    /** The part of the file that every format has. */
    record FormatHeader(int format) {}

    private final Path file;
    private final ModelUuid model;
    private volatile @Nullable MigrationAgentState state;

    private AgentStateFile(Path file, ModelUuid model, @Nullable MigrationAgentState state) {
        this.file = file;
        this.model = model;
        this.state = state;
    }

    /** Reads the file if it exists. State that belongs to another model is ignored. */
    static AgentStateFile open(Path directory, ModelUuid model) throws IOException {
        Path file = directory.resolve("steward-agent.json");
        if (Files.notExists(file)) {
            return new AgentStateFile(file, model, null);
        }
        try {
            String text = Files.readString(file);
            if (Json.read(text, FormatHeader.class).format() != FORMAT) {
                throw new InvalidAgentConfException(
                        file + " is not in this release's format; a later one may have written it");
            }
            Content content = Json.read(text, Content.class);
            return new AgentStateFile(file, model, model.equals(content.model()) ? content.state() : null);
        } catch (JacksonException _) {
            throw new InvalidAgentConfException(file + " is damaged. Delete it, and the agent catches up from Kafka");
        }
    }

    /** Returns nothing until the agent has caught up with Kafka for the first time. */
    Optional<MigrationAgentState> state() {
        return Optional.ofNullable(state);
    }

    void store(MigrationAgentState next) throws IOException {
        if (!next.equals(state)) {
            AtomicFileWriter.write(file, Json.write(new Content(FORMAT, model, next)));
            state = next;
        }
    }
}
