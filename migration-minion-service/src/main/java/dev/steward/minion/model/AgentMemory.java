package dev.steward.minion.model;

import dev.steward.events.report.MigrationReported;
import dev.steward.events.value.Controller;
import dev.steward.events.value.MigrationId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a self-run agent keeps across restarts.
 *
 * @param held the lockdown command has begun, and the unlock command has not succeeded since
 * @param followed the move that {@code agent.conf} has had; what others write there afterwards stays
 * @param unsent answers that Kafka has yet to store
 */
public record AgentMemory(
        Progress progress, boolean held, @Nullable Stay followed, List<MigrationReported> unsent) {
    /** The controller that a migration has left the model with. */
    public record Stay(MigrationId migration, Controller controller) {}

    AgentMemory with(Progress next) {
        return new AgentMemory(next, held, followed, unsent);
    }

    AgentMemory holding(boolean next) {
        return new AgentMemory(progress, next, followed, unsent);
    }

    public AgentMemory following(@Nullable Stay stay) {
        return new AgentMemory(progress, held, stay, unsent);
    }

    AgentMemory owing(MigrationReported report) {
        return new AgentMemory(
                progress,
                held,
                followed,
                Stream.concat(unsent.stream(), Stream.of(report)).toList());
    }

    public AgentMemory afterSending(MigrationReported report) {
        return new AgentMemory(
                progress,
                held,
                followed,
                unsent.stream().filter(other -> !other.equals(report)).toList());
    }
}
