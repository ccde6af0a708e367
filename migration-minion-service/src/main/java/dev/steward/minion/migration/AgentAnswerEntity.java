package dev.steward.minion.migration;

import dev.steward.events.report.MigrationReported;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import dev.steward.minion.migration.rules.AgentAnswer;
import dev.steward.minion.migration.rules.DesiredMigration;
import dev.steward.runtime.store.KeyedEntity;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An agent's answer as it was read from the reports topic, where self-run agents also publish theirs. */
@Entity
@Table(name = "answer")
public class AgentAnswerEntity extends KeyedEntity {
    /** The model, the attempt and the phase that this answers. */
    @Column(name = "roll")
    private String phaseKey = "";

    private Instant touched = Instant.EPOCH;

    private String agent = "";
    private @Nullable String failure;
    private String message = "";

    protected AgentAnswerEntity() {}

    public AgentAnswerEntity(MigrationReported report, Instant now) {
        super(idOf(report));
        AgentAnswer answer = AgentAnswer.of(report);
        this.phaseKey = phaseKey(report.modelUuid(), report.migrationId(), report.phase());
        this.touched = now;
        this.agent = report.agent().value();
        this.failure = answer.failure();
        this.message = answer.message();
    }

    /** Returns an id that includes the model, because a sender may use one migration id for several models. */
    public static String idOf(MigrationReported report) {
        return report.modelUuid() + "/" + report.key();
    }

    /** Returns the key of the phase that the model's agents must answer now, if there is one. */
    static Optional<String> currentPhaseKey(DesiredMigration desired) {
        return desired.currentAttempt()
                .flatMap(attempt -> attempt.phaseToAnswer()
                        .map(phase -> phaseKey(
                                attempt.latest().modelUuid(), attempt.latest().migrationId(), phase)));
    }

    private static String phaseKey(ModelUuid model, MigrationId migration, Phase phase) {
        return model + "/" + migration + "/" + phase;
    }

    public String phaseKey() {
        return phaseKey;
    }

    public Instant touched() {
        return touched;
    }

    public String modelUuid() {
        return getId().substring(0, getId().indexOf('/'));
    }

    public String reportKey() {
        return getId().substring(getId().indexOf('/') + 1);
    }

    /** Returns whether the model's status still depends on this answer. */
    public boolean isNeededBy(DesiredMigration desired) {
        return currentPhaseKey(desired).filter(phaseKey::equals).isPresent();
    }

    /** Keeps the answer for another retention period. */
    public void renew(Instant now) {
        touched = now;
    }

    AgentTag agent() {
        return new AgentTag(agent);
    }

    AgentAnswer answer() {
        return new AgentAnswer(failure, message);
    }
}
