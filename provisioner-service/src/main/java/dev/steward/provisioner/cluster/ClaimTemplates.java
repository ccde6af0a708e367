package dev.steward.provisioner.cluster;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.steward.events.spec.Storage;
import dev.steward.events.value.ApplicationName;
import dev.steward.kubernetes.Names;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpecBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.VolumeResourceRequirementsBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** An application's storage, as its StatefulSet's claim templates. Kubernetes refuses any change to them. */
final class ClaimTemplates {
    /** A label with the storage's name in the specification. */
    static final String STORAGE = "steward/storage";

    static final String SIZE = "storage";
    private static final String DEFAULT_ACCESS = "ReadWriteOnce";

    private ClaimTemplates() {}

    /** Sorted, so that listing the storage in another order changes nothing. */
    static List<PersistentVolumeClaim> of(
            ApplicationName application, List<Storage> storage, Map<String, String> labels) {
        return storage.stream()
                .sorted(comparing(Storage::name))
                .map(one -> new PersistentVolumeClaimBuilder()
                        .withMetadata(new ObjectMetaBuilder()
                                .withName(Names.claimTemplate(application, one.name()))
                                .addToLabels(labels)
                                .addToLabels(STORAGE, one.name())
                                .build())
                        .withSpec(spec(one))
                        .build())
                .toList();
    }

    /** The name of the first storage that was added, dropped or changed since the StatefulSet was made. */
    static Optional<String> firstChanged(List<Storage> storage, StatefulSet live) {
        var deployed = new TreeMap<String, PersistentVolumeClaimSpec>();
        for (PersistentVolumeClaim template : live.getSpec().getVolumeClaimTemplates()) {
            deployed.put(
                    template.getMetadata()
                            .getLabels()
                            .getOrDefault(STORAGE, template.getMetadata().getName()),
                    template.getSpec());
        }
        for (Storage wanted : storage) {
            PersistentVolumeClaimSpec found = deployed.remove(wanted.name());
            if (found == null || !isSame(spec(wanted), found)) {
                return Optional.of(wanted.name());
            }
        }
        return deployed.keySet().stream().findFirst();
    }

    private static PersistentVolumeClaimSpec spec(Storage storage) {
        return new PersistentVolumeClaimSpecBuilder()
                .withAccessModes(requireNonNullElse(storage.accessMode(), DEFAULT_ACCESS))
                .withStorageClassName(storage.storageClass())
                .withResources(new VolumeResourceRequirementsBuilder()
                        .addToRequests(SIZE, new Quantity(storage.size()))
                        .build())
                .build();
    }

    private static boolean isSame(PersistentVolumeClaimSpec one, PersistentVolumeClaimSpec other) {
        return one.getAccessModes().equals(other.getAccessModes())
                && Objects.equals(one.getStorageClassName(), other.getStorageClassName())
                && size(one).compareTo(size(other)) == 0;
    }

    private static Quantity size(PersistentVolumeClaimSpec spec) {
        return requireNonNull(spec.getResources().getRequests().get(SIZE));
    }
}
