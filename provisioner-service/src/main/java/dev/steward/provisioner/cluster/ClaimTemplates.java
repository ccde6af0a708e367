package dev.steward.provisioner.cluster;

import static java.util.Comparator.comparing;

import dev.steward.events.spec.Storage;
import dev.steward.events.value.ApplicationName;
import dev.steward.kubernetes.Names;
import dev.steward.provisioner.model.Sighting;
import dev.steward.provisioner.model.Size;
import dev.steward.provisioner.model.StorageRules;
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
import org.jspecify.annotations.Nullable;

/** An application's storage, as its StatefulSet's claim templates. Kubernetes refuses any change to them. */
final class ClaimTemplates {
    /** A label with the storage's name in the specification. */
    static final String STORAGE = "steward/storage";

    static final String SIZE = "storage";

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

    static List<Sighting.Template> deployed(StatefulSet live) {
        return live.getSpec().getVolumeClaimTemplates().stream()
                .map(template -> new Sighting.Template(
                        template.getMetadata()
                                .getLabels()
                                .getOrDefault(STORAGE, template.getMetadata().getName()),
                        size(template),
                        template.getSpec().getStorageClassName(),
                        template.getSpec().getAccessModes()))
                .toList();
    }

    /** What the claim asks for. */
    static Size size(PersistentVolumeClaim claim) {
        return size(claim.getSpec().getResources().getRequests().get(SIZE));
    }

    static Size size(@Nullable Quantity quantity) {
        return quantity == null ? Size.ZERO : Size.ofBytes(quantity.getNumericalAmount());
    }

    private static PersistentVolumeClaimSpec spec(Storage storage) {
        return new PersistentVolumeClaimSpecBuilder()
                .withAccessModes(StorageRules.accessMode(storage))
                .withStorageClassName(storage.storageClass())
                .withResources(new VolumeResourceRequirementsBuilder()
                        .addToRequests(SIZE, new Quantity(storage.size()))
                        .build())
                .build();
    }
}
