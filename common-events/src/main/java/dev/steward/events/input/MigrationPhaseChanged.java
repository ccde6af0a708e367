package dev.steward.events.input;

import dev.steward.events.EventLimits;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.check.Require;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A migration of the model to another controller has reached a phase.
 *
 * @param version The highest version in the model's migration lane wins.
 * @param target The controller that the model moves to. It is optional only in NONE, ABORT and ABORTDONE.
 * @param agents Agents that run by themselves and must also report. Duplicates are dropped.
 */
public record MigrationPhaseChanged(
        ModelUuid modelUuid,
        long version,
        MigrationId migrationId,
        Phase phase,
        @Nullable Controller target,
        List<AgentTag> agents)
        implements Event {
    public MigrationPhaseChanged {
        Require.uuidAndVersion("modelUuid", modelUuid, version);
        Require.present("migrationId", migrationId);
        Require.present("phase", phase);
        Require.that(
                target != null || phase == Phase.NONE || phase.aborted(),
                "target",
                "is missing, and " + phase + " needs it");
        agents = ImmutableCopy.distinct(agents);
        Require.atMost("agents", agents, EventLimits.AGENTS);
    }

    @Override
    public String key() {
        return modelUuid.value();
    }
}
