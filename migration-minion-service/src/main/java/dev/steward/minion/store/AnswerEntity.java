package dev.steward.minion.store;

import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import dev.steward.minion.model.Answer;
import dev.steward.minion.model.Migration;
import dev.steward.minion.model.Model;
import dev.steward.runtime.store.KeyedEntity;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An answer as it was read from the reports topic, where agents that run by themselves publish theirs. */
@Entity
@Table(name = "answer")
public class AnswerEntity extends KeyedEntity {
    private String roll = "";

    @SuppressWarnings("UnusedVariable") // The repository's query reads it.
    private Instant touched = Instant.now();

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

    /** Of the phase that the migration asks about now. */
    static Optional<String> roll(Migration migration) {
        MigrationPhaseChanged event = migration.latest();
        return migration.asked().map(phase -> roll(event.modelUuid(), event.migrationId(), phase));
    }

    private static String roll(ModelUuid model, MigrationId migration, Phase phase) {
        return model + "/" + migration + "/" + phase;
    }

    public String model() {
        return getId().substring(0, getId().indexOf('/'));
    }

    public String reportKey() {
        return getId().substring(getId().indexOf('/') + 1);
    }

    /** Whether the model's report still rests on it. If so, it is looked at again after another retention. */
    public boolean renewFor(Model model) {
        boolean counts = model.migration()
                .flatMap(AnswerEntity::roll)
                .filter(roll::equals)
                .isPresent();
        if (counts) {
            touched = Instant.now();
        }
        return counts;
    }

    AgentTag agent() {
        return new AgentTag(agent);
    }

    Answer answer() {
        return new Answer(failure, message);
    }
}
