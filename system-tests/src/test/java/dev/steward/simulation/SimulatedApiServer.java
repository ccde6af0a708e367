package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.KubernetesExceptionFixtures;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The services' way to the simulated cluster. Each call first yields to the scheduler. It may then fail, seem to fail
 * although it took effect, or take effect long after it was given up.
 */
final class SimulatedApiServer {
    /** An outage must be able to outlast the five seconds for which the services keep quiet about a failure. */
    private static final int LONGEST_OUTAGE_SECONDS = 12;

    private final Simulation simulation;
    private final SimulatedCluster cluster;
    private final SeededRandom random;
    private final List<SimulatedKubernetesWrite> givenUp = new ArrayList<>();
    private Instant outageEnd = Instant.MIN;

    SimulatedApiServer(Simulation simulation) {
        this.simulation = simulation;
        this.cluster = simulation.cluster;
        this.random = simulation.random;
    }

    /** Makes one call that changes nothing, and returns the cluster to read the answer from. */
    SimulatedCluster read() {
        simulation.yieldToScheduler();
        failIfUnreachable(60);
        return cluster;
    }

    /** Throws what the write would throw, and changes nothing. */
    void dryRun(SimulatedKubernetesWrite write) {
        read().refusalOf(write).ifPresent(refusal -> {
            throw refusal;
        });
    }

    /** Makes the write. As with the real client, the delete of an object that has gone or is going succeeds. */
    void write(SimulatedKubernetesWrite write, Runnable guard) {
        if (write.isDelete() && write.read().terminating) {
            return;
        }
        simulation.yieldToScheduler();
        if (random.fault(25)) {
            // The call waits for its turn, for long enough that a lock can be raised in the meantime.
            simulation.currentRun().hangUntil(simulation.clock.after(Duration.ofSeconds(random.nextInt(8))));
        }
        guard.run();
        require(simulation.currentRun().holdsLease(), "No write is sent without the lease", write);
        failIfUnreachable(40);
        if (random.fault(35)) {
            givenUp.add(write);
            throw KubernetesExceptionFixtures.NO_ANSWER;
        }
        Optional<ClusterException> refusal = cluster.refusalOf(write);
        if (refusal.isEmpty()) {
            carryOut(write, false);
        } else if (!write.isDelete() || cluster.get(write.read().key) != null) {
            throw refusal.get();
        }
        if (random.fault(40)) {
            throw KubernetesExceptionFixtures.NO_ANSWER;
        }
    }

    void findSteps(List<Runnable> steps) {
        if (!givenUp.isEmpty() && (!random.injectsFaults() || random.oneIn(30))) {
            steps.add(() -> {
                SimulatedKubernetesWrite write = givenUp.remove(random.nextInt(givenUp.size()));
                if (cluster.refusalOf(write).isEmpty()) {
                    carryOut(write, true);
                }
            });
        }
    }

    private void failIfUnreachable(int oneIn) {
        if (random.fault(600)) {
            outageEnd = simulation.clock.after(Duration.ofSeconds(random.nextInt(LONGEST_OUTAGE_SECONDS)));
        }
        boolean isDown = !simulation.clock.hasReached(outageEnd);
        if (isDown && random.oneIn(2)) {
            simulation.currentRun().hangUntil(outageEnd);
        }
        if (isDown || Thread.currentThread().isInterrupted() || random.fault(oneIn)) {
            throw KubernetesExceptionFixtures.NO_ANSWER;
        }
    }

    private void carryOut(SimulatedKubernetesWrite write, boolean isLate) {
        simulation.recordEffect(() -> (isLate ? "late: " : "") + write + " for " + write.by());
        simulation.checkWrite(write, isLate);
        if (write.read() == null || write.adopts()) {
            write.next().createdLate = isLate;
        }
        if (write.startsPods()) {
            write.next().scaledLate = isLate;
        }
        cluster.carryOut(write);
    }
}
