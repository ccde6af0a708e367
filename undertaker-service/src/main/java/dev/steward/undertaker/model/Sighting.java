package dev.steward.undertaker.model;

import java.util.List;

/**
 * A model as it was found in Kubernetes.
 *
 * @param holdUp what Kubernetes says keeps a terminating namespace
 * @param claims all in the namespace, whoever made them; listed after the fence was read
 * @param volumes those of the claims, and those noted earlier that still exist
 */
public record Sighting(Namespace namespace, String holdUp, Fence fence, List<Claim> claims, List<Volume> volumes) {
    /** One that merely has the model's name counts as missing. */
    public enum Namespace {
        MISSING,
        ACTIVE,
        TERMINATING
    }

    /** The quota that keeps new claims out of the namespace. */
    public enum Fence {
        MISSING,
        PENDING,
        ENFORCED
    }

    /** A PersistentVolumeClaim. */
    public record Claim(String name, boolean hasVolume, boolean terminating) {}

    /**
     * A PersistentVolume.
     *
     * @param retained it keeps its data when its claim goes
     * @param failed Kubernetes has given up deleting it
     */
    public record Volume(String name, boolean retained, boolean failed) {}
}
