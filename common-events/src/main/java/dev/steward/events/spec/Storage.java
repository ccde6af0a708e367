package dev.steward.events.spec;

import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.check.Require;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A volume that each unit gets for itself.
 *
 * @param name A DNS label, unique in the application.
 * @param size A Kubernetes quantity such as {@code 10Gi}.
 * @param storageClass If this is absent, the cluster's default class is used. The empty text means no class, as in
 *     Kubernetes.
 * @param accessMode A Kubernetes access mode.
 */
public record Storage(
        String name,
        String size,
        @Nullable String storageClass,
        @Nullable String accessMode) {
    public static final List<String> ACCESS_MODES =
            List.of("ReadWriteOnce", "ReadWriteOncePod", "ReadWriteMany", "ReadOnlyMany");

    public Storage {
        NameValidationPattern.DNS_LABEL.check("name", name);
        NameValidationPattern.SIZE.check("size", size);
        if (storageClass != null && !storageClass.isEmpty()) {
            NameValidationPattern.DNS_NAME.check("storageClass", storageClass);
        }
        if (accessMode != null) {
            accessMode = Require.oneOf("accessMode", accessMode, ACCESS_MODES);
        }
    }
}
