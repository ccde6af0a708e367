package dev.steward.provisioner.application.rules;

import dev.steward.events.report.Filesystem;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.provisioner.kinds.StatefulSetOrdinals;
import dev.steward.provisioner.kinds.VolumeClaimTemplate;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A PersistentVolumeClaim of the application.
 *
 * @param expandable its storage class allows expansion; this is looked up only for a claim that must grow
 * @param warning the message of the last warning Event about it, or the empty text
 */
public record ObservedClaim(KubernetesObject live, boolean expandable, String warning) {
    /** Holds the UID of the object that asked the claim to grow, and the size. A later deployment may ask for less. */
    public static final String GROWN = "steward/grown";

    private static final Set<String> WORKLOAD_KINDS = Set.of("StatefulSet", "ReplicaSet", "Pod");

    public String name() {
        return live.name();
    }

    public boolean isBound() {
        return live.at("status").is("Bound", "phase");
    }

    /** Returns the name of the volume that it is, or is about to be, bound to. */
    Optional<String> volume() {
        return live.at("spec").text("volumeName").filter(name -> !name.isEmpty());
    }

    public BigDecimal requested() {
        return VolumeClaimTemplate.bytes(
                live.at("spec", "resources", "requests", "storage").value());
    }

    /**
     * Returns the owner references to keep. Kubernetes deletes a claim with its owner, so these objects, pods and
     * workloads are left out.
     */
    public List<Map<String, Object>> ownersToKeep(Set<String> ownUids) {
        return owners().filter(
                        owner -> !WORKLOAD_KINDS.contains(owner.text("kind").orElse(""))
                                && !ownUids.contains(owner.text("uid").orElse("")))
                .map(JsonView::fields)
                .toList();
    }

    boolean isDeletedWith(Set<String> ownUids) {
        return ownersToKeep(ownUids).size() < owners().count();
    }

    int ordinal() {
        return StatefulSetOrdinals.of(name());
    }

    BigDecimal capacity() {
        return VolumeClaimTemplate.bytes(
                live.at("status", "capacity", "storage").value());
    }

    /** Returns the size that Steward has asked for on this object's behalf, or zero. */
    BigDecimal grownTo(KubernetesObject holder) {
        String prefix = holder.uid() + "/";
        return VolumeClaimTemplate.bytes(live.annotation(GROWN)
                .filter(mark -> mark.startsWith(prefix))
                .map(mark -> mark.substring(prefix.length()))
                .orElse(null));
    }

    Filesystem asFilesystem(VolumeClaimTemplate template) {
        return new Filesystem(
                template.storage(),
                name(),
                volume().orElse(null),
                live.at("status").text("capacity", "storage").orElse(null),
                isBound()
                        ? Filesystem.Status.ATTACHED
                        : live.at("status").is("Lost", "phase")
                                ? Filesystem.Status.DETACHED
                                : Filesystem.Status.PENDING);
    }

    @Override
    public String toString() {
        return live.toString();
    }

    private Stream<JsonView> owners() {
        return live.at("metadata").each("ownerReferences");
    }
}
