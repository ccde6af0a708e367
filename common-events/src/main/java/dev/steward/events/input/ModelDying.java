package dev.steward.events.input;

import dev.steward.events.Versions;
import dev.steward.events.check.Require;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Destroy the model. Once Steward has accepted the destroy, it cannot be undone. Sending the event again replaces all
 * of its parameters.
 *
 * @param version The highest version in the model's dying lane wins.
 * @param force Continue past whatever blocks the destroy, and list it in {@code leftovers}. Force alone never deletes
 *     data.
 * @param timeout How long a forced destroy waits before it continues, counted from when these parameters were accepted.
 * @param storage Whether the data on the model's volumes is destroyed or released.
 * @param resourcesVersion Wait first for the {@code resources-changed} event of this version.
 * @param notBefore Retires the model: it is suspended until this time, and can be restored until then. Force counts
 *     from this time.
 */
public record ModelDying(
        ModelUuid modelUuid,
        long version,
        boolean force,
        @Nullable Duration timeout,
        @Nullable ModelStorage storage,
        @Nullable Long resourcesVersion,
        @Nullable Instant notBefore)
        implements ModelEvent {
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");

    public ModelDying {
        Require.uuidAndVersion("modelUuid", modelUuid, version);
        if (timeout != null) {
            Require.timeout(timeout);
        }
        if (resourcesVersion != null) {
            Versions.requireStorable("resourcesVersion", resourcesVersion);
        }
        Require.that(
                notBefore == null || (!notBefore.isBefore(Instant.EPOCH) && !notBefore.isAfter(LATEST)),
                "notBefore",
                "must be in a year from 1970 to 9999");
    }

    /** Makes a request to destroy the model at once. */
    public ModelDying(
            ModelUuid modelUuid,
            long version,
            boolean force,
            @Nullable Duration timeout,
            @Nullable ModelStorage storage,
            @Nullable Long resourcesVersion) {
        this(modelUuid, version, force, timeout, storage, resourcesVersion, null);
    }
}
