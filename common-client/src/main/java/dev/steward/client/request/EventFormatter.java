package dev.steward.client.request;

import static java.util.stream.Collectors.joining;

import dev.steward.client.readmodel.EventHistory;
import dev.steward.client.readmodel.SupersedingEvent;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.input.UnitDead;
import dev.steward.events.spec.Container;
import dev.steward.events.value.Address;
import java.util.stream.Stream;

/** Describes an event in a few words, such as {@code scaled to 3 (version 7)}. */
public final class EventFormatter {
    private EventFormatter() {}

    public static String of(SupersedingEvent overtakenBy) {
        return "overtaken " + (overtakenBy.wholly() ? "wholly" : "in part") + " by: " + of(overtakenBy.winner());
    }

    /** Describes an entry that is not a report, and says if it was parked or overtaken. */
    public static String of(EventHistory.Entry entry) {
        String what = entry.message() instanceof Event event
                ? of(event)
                : entry.type().isEmpty() ? "a record" : entry.type();
        if (entry.parked() != null) {
            return what + "; " + of(entry.parked());
        }
        return entry.overtaken() == null ? what : what + "; " + of(entry.overtaken());
    }

    private static String of(EventHistory.Parking parking) {
        return (parking.letter() == null ? "not valid" : "parked as dead letter " + parking.letter())
                + (parking.cause().isEmpty() ? "" : ": " + parking.cause());
    }

    public static String of(Event event) {
        String words = switch (event) {
            case ModelCreated created ->
                "created"
                        + (created.controller() == null
                                ? ""
                                : ", with controller " + created.controller().uuid());
            case ModelDying dying ->
                "dying"
                        + (dying.storage() == null
                                ? ""
                                : ", storage " + dying.storage().word())
                        + (dying.force() ? ", force" : "")
                        + (dying.timeout() == null
                                ? ""
                                : ", timeout " + dying.timeout().toSeconds() + "s")
                        + (dying.notBefore() == null ? "" : ", not before " + dying.notBefore());
            case ModelStateChanged changed -> "state " + changed.state().word();
            case ModelRestored _ -> "restored";
            case ModelResourcesChanged changed ->
                "outside resources: " + changed.resources().size();
            case ModelReleased _ -> "released";
            case ApplicationDesired desired ->
                Stream.concat(
                                Stream.of("desired" + (desired.scale() == null ? "" : ", scale " + desired.scale())
                                        + (desired.specification().objects().isEmpty()
                                                ? ""
                                                : ", objects: "
                                                        + desired.specification()
                                                                .objects()
                                                                .size())),
                                desired.specification().containers().stream().map(Container::image))
                        .collect(joining(", "));
            case ApplicationScaled scaled -> "scaled to " + scaled.scale();
            case ApplicationRemoved removed ->
                "removed, storage " + removed.storage().word();
            case UnitDead dead -> dead.unit() + " is dead";
            case MigrationPhaseChanged changed -> changed.phase() + " of migration " + changed.migrationId();
            case ExternalControllerAdded added ->
                "added, at " + added.addresses().stream().map(Address::value).collect(joining(", "));
            case ExternalControllerRemoved _ -> "removed";
        };
        return words + " (version " + event.version() + ")";
    }
}
