package dev.steward.kubernetes;

import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;

/**
 * Derives the names of an application's objects. Its StatefulSet, Service and service account have the application's
 * own name.
 */
public final class ResourceNames {
    private static final String CONFIG_SUFFIX = "-application-config";
    private static final String JOB_HISTORY_PREFIX = "steward-jobs-";
    private static final int HASH_LENGTH = 8;
    private static final int LABEL_LENGTH = 63;

    private ResourceNames() {}

    public static String headlessService(ApplicationName application) {
        return application + "-endpoints";
    }

    public static String configSecret(ApplicationName application) {
        return application + CONFIG_SUFFIX;
    }

    public static String jobHistory(ApplicationName application) {
        return JOB_HISTORY_PREFIX + application;
    }

    public static boolean isJobHistory(String name) {
        return name.startsWith(JOB_HISTORY_PREFIX);
    }

    /** Returns whether some application's config Secret would have this name. */
    public static boolean isConfigSecret(String name) {
        return name.endsWith(CONFIG_SUFFIX);
    }

    /**
     * Returns the name of a cluster-scoped object. Without the hash, application {@code b-c} of model {@code a} and
     * application {@code c} of model {@code a-b} would share a binding.
     */
    public static String clusterScoped(ModelUuid uuid, ModelName model, ApplicationName application) {
        return model + "-" + application + "-"
                + Sha256.of(uuid + "/" + application).substring(0, HASH_LENGTH);
    }

    /**
     * Returns the name of a claim template. Kubernetes names a claim {@code <template>-<application>-<ordinal>}, so
     * without the hash, storage {@code a-b} of {@code c} and storage {@code a} of {@code b-c} would share their claims.
     */
    public static String claimTemplate(ApplicationName application, String storage) {
        String readable = storage.substring(0, Math.min(storage.length(), LABEL_LENGTH - HASH_LENGTH - 1));
        return readable + "-" + Sha256.of(application + "/" + storage).substring(0, HASH_LENGTH);
    }
}
