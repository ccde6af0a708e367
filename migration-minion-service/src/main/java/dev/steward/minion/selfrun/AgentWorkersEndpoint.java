package dev.steward.minion.selfrun;

import dev.steward.minion.selfrun.rules.AgentState;
import dev.steward.runtime.loop.WorkerRegistry;
import dev.steward.runtime.loop.WorkerStatus;
import java.io.IOException;
import java.util.List;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;

/** Serves {@code /actuator/workers} of a self-run agent. */
@Endpoint(id = "workers")
public final class AgentWorkersEndpoint {
    record View(List<WorkerStatus.Snapshot> workers, boolean lockedDown, MachineFileLock.View machineLock) {}

    private final WorkerRegistry workers;
    private final AgentDataDir dataDir;

    AgentWorkersEndpoint(WorkerRegistry workers, AgentDataDir dataDir) {
        this.workers = workers;
        this.dataDir = dataDir;
    }

    @ReadOperation
    public Object view() throws IOException {
        return new View(
                workers.snapshots(),
                dataDir.stateFile().state().filter(AgentState::lockedDown).isPresent(),
                dataDir.machineLock().view());
    }
}
