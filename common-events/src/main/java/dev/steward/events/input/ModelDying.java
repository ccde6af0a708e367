package dev.steward.events.input;

import dev.steward.events.Versions;
import dev.steward.events.check.Require;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Destroy the model. This cannot be undone. Sending the event again replaces all of its parameters.
 *
 * @param version The highest version in the model's dying lane wins.
 * @param force Continue past whatever blocks the destroy, and list it in {@code leftovers}. Force alone never deletes
 *     data.
 * @param timeout How long a forced destroy waits before it continues, counted from when these parameters were accepted.
 * @param storage Whether the data on the model's volumes is destroyed or released.
 * @param resourcesVersion Wait first for the {@code resources-changed} event of this version.
 */
public record ModelDying(
        ModelUuid modelUuid,
        long version,
        boolean force,
        @Nullable Duration timeout,
        @Nullable ModelStorage storage,
        @Nullable Long resourcesVersion)
        implements ModelEvent {
    public ModelDying {
        Require.uuidAndVersion("modelUuid", modelUuid, version);
        if (timeout != null) {
            Require.timeout(timeout);
        }
        if (resourcesVersion != null) {
            Versions.requireStorable("resourcesVersion", resourcesVersion);
        }
    }
}
