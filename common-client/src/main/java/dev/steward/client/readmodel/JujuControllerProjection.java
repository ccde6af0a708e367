package dev.steward.client.readmodel;

import dev.steward.events.input.Event;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.version.RemovalEventPrecedence;
import java.util.Optional;

/** Holds the current events and the latest report of one external controller. */
public final class JujuControllerProjection extends EventAndReportProjection {
    private final ControllerUuid uuid;

    JujuControllerProjection(ControllerUuid uuid, DeadLetterIndex parked) {
        super(parked);
        this.uuid = uuid;
    }

    public ControllerUuid uuid() {
        return uuid;
    }

    /** Returns the alias, or the UUID if there is none. */
    public String name() {
        return latest(ExternalControllerAdded.class)
                .map(ExternalControllerAdded::alias)
                .or(() -> status().map(ExternalControllerStatus::alias))
                .orElse(uuid.value());
    }

    @Override
    public String key() {
        return uuid.value();
    }

    @Override
    public String label() {
        return "controller " + name();
    }

    public Optional<ExternalControllerStatus> status() {
        return latest(ExternalControllerStatus.class);
    }

    /** Returns the event with the highest version. On equal versions the removal wins. */
    public Optional<Event> lastRequest() {
        return RemovalEventPrecedence.latest(
                latest(ExternalControllerRemoved.class).orElse(null),
                latest(ExternalControllerAdded.class).orElse(null));
    }
}
