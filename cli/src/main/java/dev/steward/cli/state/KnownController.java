package dev.steward.cli.state;

import static java.util.Comparator.comparingLong;

import dev.steward.events.input.Event;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.value.ControllerUuid;
import java.util.Optional;
import java.util.stream.Stream;

/** An external controller. */
public final class KnownController extends Subject {
    private final ControllerUuid uuid;

    KnownController(ControllerUuid uuid, ParkedRecords parked) {
        super(parked);
        this.uuid = uuid;
    }

    public ControllerUuid uuid() {
        return uuid;
    }

    /** Its alias, or else its UUID. */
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

    /** The highest event of its lane. */
    public Optional<Event> lastRequest() {
        return Stream.<Event>concat(
                        latest(ExternalControllerRemoved.class).stream(),
                        latest(ExternalControllerAdded.class).stream())
                .max(comparingLong(Event::version));
    }
}
