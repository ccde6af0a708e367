package dev.steward.minion.selfrun;

import dev.steward.minion.model.AgentMemory;
import dev.steward.runtime.loop.Worker;
import dev.steward.runtime.loop.WorkerRegistry;
import java.io.IOException;
import java.util.List;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;

/** {@code /actuator/workers} of a self-run agent. */
@Endpoint(id = "workers")
public final class AgentEndpoint {
    record View(List<Worker.Snapshot> workers, boolean lockedDown, MachineLock.View machineLock) {}

    private final WorkerRegistry workers;
    private final Home home;

    AgentEndpoint(WorkerRegistry workers, Home home) {
        this.workers = workers;
        this.home = home;
    }

    @ReadOperation
    public Object view() throws IOException {
        return new View(
                workers.snapshots(),
                home.journal().memory().filter(AgentMemory::held).isPresent(),
                home.lock().view());
    }
}
