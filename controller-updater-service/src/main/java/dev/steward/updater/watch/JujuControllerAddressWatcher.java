package dev.steward.updater.watch;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.events.value.Address;
import dev.steward.juju.ControllerAddressWatch;
import dev.steward.juju.JujuException;
import dev.steward.runtime.loop.FatalErrors;
import dev.steward.runtime.settings.ServiceName;
import dev.steward.runtime.work.ReconcileKeyLogContext;
import dev.steward.runtime.work.WorkKey;
import dev.steward.updater.controller.ControllerEntity;
import dev.steward.updater.controller.rules.ControllerState;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.ratelimiter.RateLimiter;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Watches one controller's addresses on a virtual thread, and reconnects whenever the watch ends, until it is stopped.
 */
final class JujuControllerAddressWatcher {
    private static final Logger log = LoggerFactory.getLogger(JujuControllerAddressWatcher.class);

    private final JujuControllerWatchTarget assignment;
    private final JujuControllerStateStore store;
    private final JujuControllerConnector connector;
    private final CircuitBreaker breaker;
    private final Thread thread;
    private ControllerState state = ControllerState.NONE;
    private volatile boolean stopped;
    private volatile boolean failed;

    JujuControllerAddressWatcher(
            JujuControllerWatchTarget assignment, JujuControllerStateStore store, JujuControllerConnector connector) {
        this.assignment = assignment;
        this.store = store;
        this.connector = connector;
        this.breaker = connector.newBreaker(assignment.controllerUuid());
        this.thread = Thread.ofVirtual().name("controller-watcher").unstarted(this::run);
    }

    JujuControllerAddressWatcher start() {
        thread.start();
        return this;
    }

    /** Stops the watcher, and also cancels a dial in progress. */
    void stop() {
        stopped = true;
        thread.interrupt();
    }

    /**
     * Returns whether it could not read or store its row. Its state may then differ from the row, so it must be
     * replaced.
     */
    boolean hasFailed() {
        return failed;
    }

    CircuitBreaker breaker() {
        return breaker;
    }

    private void run() {
        var context = new ReconcileKeyLogContext(
                ServiceName.CONTROLLER_UPDATER, new WorkKey(assignment.controllerUuid(), ""));
        try {
            ControllerEntity row = store.read(assignment);
            ExternalControllerAdded event = row.wanted()
                    .toWatch()
                    .filter(added -> added.version() == assignment.version())
                    .orElseThrow(InterruptedException::new);
            state = row.progress().forEvent(event);
            watchUntilDisconnected(event);
            // A controller that lacks the facade is not asked again until a new event or a restart.
            while (state.status() != Status.UNSUPPORTED) {
                connector.pause();
                watchUntilDisconnected(event);
            }
        } catch (InterruptedException _) {
            failed = true;
        } catch (RuntimeException | Error e) {
            FatalErrors.haltIfFatal(e);
            if (!stopped) {
                log.warn("The watch starts again: {}", e.toString());
            }
            failed = true;
        } finally {
            context.close();
        }
    }

    private void watchUntilDisconnected(ExternalControllerAdded event) throws InterruptedException {
        JujuControllerConnector.OpenWatch opened;
        try {
            opened = connector.open(state.toDial(event), breaker);
        } catch (JujuException e) {
            update(state.failed(e.reason(), e.getMessage()));
            return;
        }
        ControllerAddressWatch watch = opened.watch();
        try (watch) {
            List<Address> advertised = opened.advertised();
            RateLimiter changeLimiter = connector.newChangeLimiter();
            while (true) {
                ControllerState before = state;
                update(state.connected(watch.connectedTo(), advertised, watch.lastHeard()));
                if (state.hasMovedSince(before)) {
                    return;
                }
                connector.awaitPermission(changeLimiter);
                advertised = watch.next();
            }
        } catch (JujuException _) {
            // A lost connection is not reported, since the controller may only have restarted. The next dial decides.
            state = state.withLastSuccess(watch.lastHeard());
        }
    }

    /** Stores a changed state. If the assignment is no longer valid, the watcher ends as if it had been stopped. */
    private void update(ControllerState next) throws InterruptedException {
        if (!next.equals(state) && !store.store(assignment, next)) {
            throw new InterruptedException();
        }
        state = next;
    }
}
