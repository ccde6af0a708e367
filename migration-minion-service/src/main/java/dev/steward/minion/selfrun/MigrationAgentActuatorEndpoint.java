package dev.steward.minion.selfrun;

import dev.steward.minion.selfrun.rules.MigrationAgentState;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.loop.BackgroundWorkerStatus;
import java.io.IOException;
import java.util.List;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;

/** Serves {@code /actuator/workers} of a self-run agent. */
@Endpoint(id = "workers")
public final class MigrationAgentActuatorEndpoint {
    record View(List<BackgroundWorkerStatus.Snapshot> workers, boolean lockedDown, MachineFileLock.View machineLock) {}

    private final BackgroundWorkerRegistry workers;
    private final AgentDataDir dataDir;

    MigrationAgentActuatorEndpoint(BackgroundWorkerRegistry workers, AgentDataDir dataDir) {
        this.workers = workers;
        this.dataDir = dataDir;
    }

    @ReadOperation
    public Object view() throws IOException {
        return new View(
                workers.snapshots(),
                dataDir.stateFile()
                        .state()
                        .filter(MigrationAgentState::lockedDown)
                        .isPresent(),
                dataDir.machineLock().view());
    }
}
