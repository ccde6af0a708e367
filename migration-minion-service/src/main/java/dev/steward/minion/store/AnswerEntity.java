package dev.steward.minion.store;

import dev.steward.events.report.MigrationReported;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import dev.steward.minion.model.Answer;
import dev.steward.runtime.store.KeyedEntity;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** An answer as it was read from the reports topic, where agents that run by themselves publish theirs. */
@Entity
@Table(name = "answer")
public class AnswerEntity extends KeyedEntity {
    @SuppressWarnings("UnusedVariable") // The repository's query reads it.
    private String roll = "";

    private String agent = "";
    private @Nullable String failure;
    private String message = "";

    protected AnswerEntity() {}

    public AnswerEntity(MigrationReported report) {
        super(idOf(report));
        Answer answer = Answer.of(report);
        this.roll = roll(report.modelUuid(), report.migrationId(), report.phase());
        this.agent = report.agent().value();
        this.failure = answer.failure();
        this.message = answer.message();
    }

    /** With the model, because the sender may use one migration id for several. */
    public static String idOf(MigrationReported report) {
        return report.modelUuid() + "/" + report.key();
    }

    static String roll(ModelUuid model, MigrationId migration, Phase phase) {
        return model + "/" + migration + "/" + phase;
    }

    AgentTag agent() {
        return new AgentTag(agent);
    }

    Answer answer() {
        return new Answer(failure, message);
    }
}
