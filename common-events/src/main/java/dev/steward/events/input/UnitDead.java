package dev.steward.events.input;

import dev.steward.events.check.Require;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.UnitName;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A departing unit has finished its teardown, so its pod may go.
 *
 * @param version The {@code dyingVersion} that was reported for this unit.
 * @param podUid The UID of the pod that finished, so that a later pod of the same name is not meant.
 */
public record UnitDead(
        ModelUuid modelUuid,
        UnitName unit,
        long version,
        @Nullable String podUid) implements ApplicationEvent {
    public UnitDead {
        Require.subject("modelUuid", modelUuid, version);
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
