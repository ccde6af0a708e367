package dev.steward.events.report;

import dev.steward.events.SafeText;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.value.JsonEnum;
import dev.steward.events.value.UnitName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of one unit, which is one pod of an application.
 *
 * @param life A {@code dying} unit is departing.
 * @param dyingVersion The {@code version} to put in this unit's {@code steward.unit.dead}.
 * @param status What the pod is doing.
 * @param address The pod's IP address.
 * @param ports The ports of its containers.
 * @param filesystems Its storage.
 */
public record Unit(
        UnitName name,
        Life life,
        @Nullable Long dyingVersion,
        Status status,
        String message,
        @Nullable String address,
        List<String> ports,
        List<Filesystem> filesystems) {
    public enum Life implements JsonEnum {
        ALIVE,
        DYING,
        DEAD
    }

    public enum Status implements JsonEnum {
        UNKNOWN,
        ALLOCATING,
        MAINTENANCE,
        RUNNING,
        BLOCKED,
        ERROR,
        TERMINATED
    }

    public Unit {
        message = SafeText.reportable(message);
        address = SafeText.reportableOrNull(address);
        ports = ImmutableCopy.texts(ports);
        filesystems = ImmutableCopy.list(filesystems);
    }
}
