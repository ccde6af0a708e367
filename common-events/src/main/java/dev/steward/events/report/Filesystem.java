package dev.steward.events.report;

import dev.steward.events.SafeText;
import dev.steward.events.value.JsonEnum;
import org.jspecify.annotations.Nullable;

/**
 * One volume of a unit.
 *
 * @param storage Its name in the specification.
 * @param claim The PersistentVolumeClaim.
 * @param volume The PersistentVolume, once the claim is bound.
 * @param size A Kubernetes quantity.
 * @param status Whether the volume is attached to the unit.
 */
public record Filesystem(
        String storage,
        String claim,
        @Nullable String volume,
        @Nullable String size,
        Status status) {
    public enum Status implements JsonEnum {
        PENDING,
        ATTACHED,
        DETACHED,
        ERROR
    }

    public Filesystem {
        storage = SafeText.reportable(storage);
        claim = SafeText.reportable(claim);
        volume = SafeText.reportableOrNull(volume);
        size = SafeText.reportableOrNull(size);
    }
}
