package dev.steward.events.input;

import dev.steward.events.check.Require;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.UnitName;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A departing unit has finished its teardown, so its pod may be deleted.
 *
 * @param version The {@code dyingVersion} that was reported for this unit.
 * @param podUid The UID of the pod that finished. It keeps the event from applying to a later pod of the same name.
 */
public record UnitDead(
        ModelUuid modelUuid,
        UnitName unit,
        long version,
        @Nullable String podUid) implements ApplicationEvent {
    public UnitDead {
        Require.uuidAndVersion("modelUuid", modelUuid, version);
        Require.present("unit", unit);
        if (podUid != null) {
            Require.name("podUid", podUid);
            podUid = podUid.toLowerCase(Locale.ROOT);
        }
    }

    @Override
    public ApplicationName name() {
        return unit.application();
    }
}
