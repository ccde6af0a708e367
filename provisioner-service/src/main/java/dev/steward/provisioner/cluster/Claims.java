package dev.steward.provisioner.cluster;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toMap;

import dev.steward.events.check.Syntax;
import dev.steward.events.report.Filesystem;
import dev.steward.events.spec.Storage;
import dev.steward.events.value.ApplicationName;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Mirror;
import dev.steward.kubernetes.Names;
import dev.steward.kubernetes.Writer;
import dev.steward.provisioner.model.Sighting;
import dev.steward.provisioner.model.Size;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimCondition;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.storage.StorageClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and changes the claims of one application's units. */
final class Claims {
    /** The UID of a StatefulSet and the size that was asked for under it. A later deployment may ask for less. */
    private static final String GROWN = "steward/grown";

    private static final Set<String> WORKLOAD_KINDS = Set.of("StatefulSet", "Pod");

    private final Kubernetes kubernetes;
    private final Mirror mirror;
    private final List<Storage> wanted;
    private final @Nullable StatefulSet workload;
    private final Map<String, Boolean> expandableClasses = new HashMap<>();

    Claims(Kubernetes kubernetes, Mirror mirror, List<Storage> wanted, @Nullable StatefulSet workload) {
        this.kubernetes = kubernetes;
        this.mirror = mirror;
        this.wanted = wanted;
        this.workload = workload;
    }

    static void grow(Writer writer, PersistentVolumeClaim claim, String size, HasMetadata workload) {
        writer.edit(
                claim,
                Map.of("annotations", Map.of(GROWN, workload.getMetadata().getUid() + "/" + size)),
                Map.of("spec", Map.of("resources", Map.of("requests", Map.of(ClaimTemplates.SIZE, size)))));
    }

    static void disown(Writer writer, PersistentVolumeClaim claim) {
        List<OwnerReference> others = claim.getMetadata().getOwnerReferences().stream()
                .filter(owner -> !WORKLOAD_KINDS.contains(owner.getKind()))
                .toList();
        writer.edit(claim, Map.of("ownerReferences", others), Map.of());
    }

    /** By ordinal and name. What is not named as a unit's claim is not one. */
    List<Sighting.Claim> read(ApplicationName application, List<PersistentVolumeClaim> claims) {
        var read = new ArrayList<Sighting.Claim>();
        for (PersistentVolumeClaim claim : claims) {
            templates(application, claim)
                    .forEach((template, storage) -> UnitReadings.ordinal(template + "-" + application, claim)
                            .ifPresent(ordinal -> read.add(claim(ordinal, storage, claim))));
        }
        read.sort(comparingInt(Sighting.Claim::ordinal)
                .thenComparing(claim -> claim.filesystem().claim()));
        return read;
    }

    /** The templates that may have made the claim, with their storage. A label outlives the StatefulSet. */
    private Map<String, String> templates(ApplicationName application, PersistentVolumeClaim claim) {
        String storage = claim.getMetadata().getLabels().get(ClaimTemplates.STORAGE);
        if (storage != null) {
            return Map.of(Names.claimTemplate(application, storage), storage);
        }
        if (workload == null) {
            return Map.of();
        }
        return workload.getSpec().getVolumeClaimTemplates().stream()
                .map(template -> template.getMetadata().getName())
                .distinct()
                .collect(toMap(Function.identity(), Function.identity()));
    }

    private Sighting.Claim claim(int ordinal, String storage, PersistentVolumeClaim claim) {
        Quantity capacity = claim.getStatus().getCapacity().get(ClaimTemplates.SIZE);
        Filesystem.Status status = switch (claim.getStatus().getPhase()) {
            case "Bound" -> Filesystem.Status.ATTACHED;
            case "Lost" -> Filesystem.Status.DETACHED;
            case null, default -> Filesystem.Status.PENDING;
        };
        Size requested = ClaimTemplates.size(claim);
        boolean fixed = status == Filesystem.Status.ATTACHED
                && wanted.stream().anyMatch(one -> one.name().equals(storage) && requested.isBelow(Size.of(one)))
                && !isExpandable(claim.getSpec().getStorageClassName());
        return new Sighting.Claim(
                claim.getMetadata().getUid(),
                ordinal,
                claim.isMarkedForDeletion(),
                claim.getMetadata().getOwnerReferences().stream()
                        .anyMatch(owner -> WORKLOAD_KINDS.contains(owner.getKind())),
                new Filesystem(
                        storage,
                        claim.getMetadata().getName(),
                        claim.getSpec().getVolumeName(),
                        capacity == null ? null : capacity.toString(),
                        status),
                new Sighting.Room(requested, ClaimTemplates.size(capacity), grownTo(claim), fixed),
                claim.getStatus().getConditions().stream()
                        .map(PersistentVolumeClaimCondition::getMessage)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .or(() -> mirror.lastWarningAbout(claim).map(Event::getMessage))
                        .orElse(""));
    }

    private Size grownTo(PersistentVolumeClaim claim) {
        String prefix = workload == null ? "none" : workload.getMetadata().getUid() + "/";
        return Optional.ofNullable(claim.getMetadata().getAnnotations().get(GROWN))
                .filter(mark -> mark.startsWith(prefix))
                .map(mark -> mark.substring(prefix.length()))
                .filter(Syntax.SIZE.pattern().asMatchPredicate())
                .map(size -> ClaimTemplates.size(new Quantity(size)))
                .orElse(Size.ZERO);
    }

    private boolean isExpandable(@Nullable String storageClass) {
        return storageClass != null
                && !storageClass.isEmpty()
                && expandableClasses.computeIfAbsent(
                        storageClass,
                        name -> kubernetes
                                .get(StorageClass.class, name)
                                .map(StorageClass::getAllowVolumeExpansion)
                                .orElse(false));
    }
}
