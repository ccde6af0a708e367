package dev.steward.sandbox.node;

import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.PersistentVolumeBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.storage.StorageClass;
import io.fabric8.kubernetes.api.model.storage.StorageClassBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.cache.Store;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Provisions, grows and reclaims the volumes of every storage class that names {@link #PROVISIONER}. */
record SimulatedVolumeProvisioner(
        KubernetesClient client,
        Store<PersistentVolumeClaim> claims,
        Store<PersistentVolume> volumes,
        Store<StorageClass> classes) {
    private static final String PROVISIONER = "simulated.steward.dev";
    private static final String PROVISIONED_BY = "pv.kubernetes.io/provisioned-by";
    private static final String STORAGE = "storage";

    /** A claim that asks to grow beyond this size waits for ever, as it does when a storage provider has no room. */
    private static final Quantity MAX_CAPACITY = new Quantity("1Ti");

    void createDefaultClass() {
        var standard = client.resource(new StorageClassBuilder()
                .withNewMetadata()
                .withName("standard")
                .addToAnnotations("storageclass.kubernetes.io/is-default-class", "true")
                .endMetadata()
                .withProvisioner(PROVISIONER)
                .withReclaimPolicy("Delete")
                .withAllowVolumeExpansion(true)
                .build());
        if (standard.get() == null) {
            standard.create();
        }
    }

    Stream<Runnable> nextSteps() {
        return Stream.concat(
                claims.list().stream()
                        .filter(claim -> !claim.isMarkedForDeletion())
                        .flatMap(claim -> nextStep(claim).stream()),
                volumes.list().stream()
                        .filter(SimulatedVolumeProvisioner::isDueForDeletion)
                        .map(volume -> () -> delete(volume)));
    }

    private Optional<Runnable> nextStep(PersistentVolumeClaim claim) {
        String bound = claim.getSpec().getVolumeName();
        if (bound == null) {
            return Optional.ofNullable(claim.getSpec().getStorageClassName())
                    .map(classes::getByKey)
                    .filter(storageClass -> PROVISIONER.equals(storageClass.getProvisioner()))
                    .filter(_ -> volumes.getByKey(volumeName(claim)) == null)
                    .map(storageClass -> () -> provision(claim, storageClass));
        }
        Quantity capacity = claim.getStatus().getCapacity().get(STORAGE);
        return Optional.ofNullable(volumes.getByKey(bound))
                .filter(volume -> isOurs(volume) && capacity != null && isLarger(requested(claim), capacity))
                .filter(_ -> !isLarger(requested(claim), MAX_CAPACITY))
                .map(volume -> () -> expand(claim, volume));
    }

    /** Creates a volume that refers to the claim. The control plane then binds the two. */
    private void provision(PersistentVolumeClaim claim, StorageClass storageClass) {
        client.resource(new PersistentVolumeBuilder()
                        .withNewMetadata()
                        .withName(volumeName(claim))
                        .addToAnnotations(PROVISIONED_BY, PROVISIONER)
                        .endMetadata()
                        .withNewSpec()
                        .withStorageClassName(storageClass.getMetadata().getName())
                        .withPersistentVolumeReclaimPolicy(storageClass.getReclaimPolicy())
                        .withAccessModes(claim.getSpec().getAccessModes())
                        .withVolumeMode(claim.getSpec().getVolumeMode())
                        .withCapacity(Map.of(STORAGE, requested(claim)))
                        .withNewCsi()
                        .withDriver(PROVISIONER)
                        .withVolumeHandle(volumeName(claim))
                        .endCsi()
                        .withNewClaimRef()
                        .withApiVersion(claim.getApiVersion())
                        .withKind(claim.getKind())
                        .withNamespace(claim.getMetadata().getNamespace())
                        .withName(claim.getMetadata().getName())
                        .withUid(claim.getMetadata().getUid())
                        .endClaimRef()
                        .endSpec()
                        .build())
                .create();
    }

    private void expand(PersistentVolumeClaim claim, PersistentVolume volume) {
        Map<String, Quantity> capacity = Map.of(STORAGE, requested(claim));
        client.resource(new PersistentVolumeBuilder(volume)
                        .editSpec()
                        .withCapacity(capacity)
                        .endSpec()
                        .build())
                .update();
        client.resource(new PersistentVolumeClaimBuilder(claim)
                        .editStatus()
                        .withCapacity(capacity)
                        .endStatus()
                        .build())
                .updateStatus();
    }

    private void delete(PersistentVolume volume) {
        client.resource(volume)
                .lockResourceVersion(volume.getMetadata().getResourceVersion())
                .delete();
    }

    private static boolean isDueForDeletion(PersistentVolume volume) {
        return isOurs(volume)
                && !volume.isMarkedForDeletion()
                && "Released".equals(volume.getStatus().getPhase())
                && "Delete".equals(volume.getSpec().getPersistentVolumeReclaimPolicy());
    }

    private static boolean isOurs(PersistentVolume volume) {
        return PROVISIONER.equals(volume.getMetadata().getAnnotations().get(PROVISIONED_BY));
    }

    private static boolean isLarger(Quantity one, Quantity other) {
        return one.getNumericalAmount().compareTo(other.getNumericalAmount()) > 0;
    }

    private static Quantity requested(PersistentVolumeClaim claim) {
        return Objects.requireNonNull(
                claim.getSpec().getResources().getRequests().get(STORAGE));
    }

    private static String volumeName(PersistentVolumeClaim claim) {
        return "pvc-" + claim.getMetadata().getUid();
    }
}
