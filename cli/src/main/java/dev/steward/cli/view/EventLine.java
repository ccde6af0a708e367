package dev.steward.cli.view;

import static java.util.stream.Collectors.joining;

import dev.steward.cli.state.History;
import dev.steward.cli.state.Overtaking;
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
import dev.steward.events.input.UnitDead;
import dev.steward.events.spec.Container;
import dev.steward.events.value.Address;
import java.util.stream.Stream;

/** An event in a few words. */
public final class EventLine {
    private EventLine() {}

    public static String of(Overtaking overtaking) {
        return "overtaken " + (overtaking.wholly() ? "wholly" : "in part") + " by: " + of(overtaking.by());
    }

    static String of(History.Parking parking) {
        return (parking.letter() == null ? "not valid" : "parked as dead letter " + parking.letter())
                + (parking.cause().isEmpty() ? "" : ": " + parking.cause());
    }

    static String of(Event event) {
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
                                : ", timeout " + dying.timeout().toSeconds() + "s");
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
