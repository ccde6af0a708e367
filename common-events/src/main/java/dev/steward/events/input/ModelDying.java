package dev.steward.events.input;

import dev.steward.events.Versions;
import dev.steward.events.check.Require;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Destroy the model. It never lives again. Sending this again replaces all of its parameters.
 *
 * @param version Compared in the model's dying lane.
 * @param force Go on past what is in the way, and list it in {@code leftovers}. This never deletes data by itself.
 * @param timeout How long force waits first, from when these parameters were accepted.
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
        Require.subject("modelUuid", modelUuid, version);
        if (timeout != null) {
            Require.timeout(timeout);
        }
        if (resourcesVersion != null) {
            Versions.requireStorable("resourcesVersion", resourcesVersion);
        }
    }
}
