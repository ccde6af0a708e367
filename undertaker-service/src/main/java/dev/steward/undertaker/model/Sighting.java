package dev.steward.undertaker.model;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model as it was found in Kubernetes.
 *
 * @param namespace absent also where one merely has the model's name
 * @param laterNamespaces others with the model's labels. Each gets its turn, under the same rules, once this one has gone.
 * @param holdUp what Kubernetes says keeps a terminating namespace
 * @param claims all in the namespace, whoever made them; listed after the fence was read
 * @param volumes those that are or were bound to the model's claims
 * @param contents objects in the namespace that should have gone
 * @param clusterScoped the model's objects outside its namespace
 * @param shared its definitions that have instances, which deleting them would delete too
 */
public record Sighting(
        @Nullable Item namespace,
        List<Item> laterNamespaces,
        String holdUp,
        Fence fence,
        List<Claim> claims,
        List<Volume> volumes,
        List<Item> contents,
        List<Item> clusterScoped,
        List<Item> shared) {

    /** The quota that keeps new claims out of the namespace. */
    public enum Fence {
        MISSING,
        PENDING,
        ENFORCED;

        public static final String NAME = "steward-no-new-claims";
    }

    /** A PersistentVolumeClaim. */
    public record Claim(Item item, String uid) {}

    /** A PersistentVolume, and the UID of the claim that it is or was bound to. */
    public record Volume(Item item, String claim, Fate fate) {}

    /** What becomes of a volume without its claim. */
    public enum Fate {
        ERASED,
        RETAINED,
        /** Kubernetes has given up erasing it. */
        STRANDED
    }

    /** Whether the namespace is there, and is not being deleted. */
    boolean isActive() {
        return namespace != null && !namespace.terminating();
    }

    List<Item> erasableVolumes() {
        return volumes.stream()
                .filter(volume -> volume.fate() == Fate.ERASED)
                .map(Volume::item)
                .toList();
    }

    /** All that a destroy has yet to see go. */
    List<Item> going() {
        return Stream.of(
                        Stream.ofNullable(namespace),
                        laterNamespaces.stream(),
                        claims.stream().map(Claim::item),
                        contents.stream(),
                        erasableVolumes().stream(),
                        clusterScoped.stream())
                .flatMap(items -> items)
                .distinct()
                .toList();
    }

    /** All that outlives the model. */
    List<Item> staying() {
        return Stream.concat(
                        volumes.stream()
                                .filter(volume -> volume.fate() != Fate.ERASED)
                                .map(Volume::item),
                        shared.stream())
                .toList();
    }
}
