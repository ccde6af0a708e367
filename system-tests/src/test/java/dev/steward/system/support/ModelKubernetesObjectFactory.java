package dev.steward.system.support;

import static org.awaitility.Awaitility.await;

import dev.steward.events.codec.Json;
import dev.steward.events.report.ModelStatus;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.sandbox.demo.ModelDriver;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBuilder;
import java.util.List;
import java.util.Map;

/** Creates Kubernetes objects for a model, as the provisioner or another tool would. */
public record ModelKubernetesObjectFactory(ModelDriver model) {
    public static final String FINALIZER = "example.com/hold";

    /** Creates the namespace with the model's labels, for a test that runs no provisioner. */
    public void createNamespace() {
        create(new NamespaceBuilder().withMetadata(labelled(name())).build());
    }

    /** Creates a claim. If {@code storageClass} is null, it gets the default class. */
    public void createClaim(String claim, String storageClass) {
        create(new PersistentVolumeClaimBuilder()
                .withMetadata(inside(claim).build())
                .withNewSpec()
                .withAccessModes("ReadWriteOnce")
                .withStorageClassName(storageClass)
                .withNewResources()
                .addToRequests("storage", new Quantity("1Gi"))
                .endResources()
                .endSpec()
                .build());
    }

    /** Waits until this many claims are bound, and returns the names of their volumes. */
    public List<String> awaitBoundVolumes(int count) {
        return await().until(
                        () -> SharedSandbox.view(model).all(PersistentVolumeClaim.class).stream()
                                .filter(claim ->
                                        "Bound".equals(claim.getStatus().getPhase()))
                                .map(claim -> claim.getSpec().getVolumeName())
                                .toList(),
                        volumes -> volumes.size() == count);
    }

    /** Creates a ConfigMap named {@code held}, with another party's finalizer. */
    public ConfigMap createHeldConfigMap() {
        return create(new ConfigMapBuilder()
                .withMetadata(inside("held").withFinalizers(FINALIZER).build())
                .build());
    }

    public ClusterRole createClusterRole(int number) {
        return create(new ClusterRoleBuilder()
                .withMetadata(labelled(name() + "-" + number))
                .build());
    }

    public List<ClusterRole> clusterRoles() {
        return SharedSandbox.kubernetes()
                .resources(ClusterRole.class)
                .withLabels(StewardLabels.of(model.uuid()))
                .list()
                .getItems();
    }

    /** Creates any object. In the YAML, {@code NAME} stands for the model's name and {@code LABELS} for its labels. */
    public HasMetadata create(String yaml) {
        String filled = yaml.replace("NAME", name()).replace("LABELS", Json.write(StewardLabels.of(model.uuid())));
        return SharedSandbox.kubernetes().resource(filled).create();
    }

    public static boolean exists(HasMetadata object) {
        return SharedSandbox.kubernetes().resource(object).get() != null;
    }

    public static void setFinalizers(HasMetadata object, String... finalizers) {
        patch(object, Map.of("metadata", Map.of("finalizers", List.of(finalizers))));
    }

    public static void patch(HasMetadata object, Map<String, ?> fields) {
        ThirdPartyClusterActions.patch(object, Json.write(fields));
    }

    public static PersistentVolume volume(String name) {
        return SharedSandbox.kubernetes().persistentVolumes().withName(name).require();
    }

    public static String reclaimPolicy(String volume) {
        return volume(volume).getSpec().getPersistentVolumeReclaimPolicy();
    }

    public static boolean isHeldByFinalizer(ModelStatus report, String kind, String name) {
        return report.blockers().stream()
                .anyMatch(it -> it.kind().equals(kind)
                        && it.name().equals(name)
                        && it.reason().startsWith("is held by the finalizer " + FINALIZER));
    }

    private String name() {
        return model.name().value();
    }

    private ObjectMeta labelled(String objectName) {
        return new ObjectMetaBuilder()
                .withName(objectName)
                .withLabels(StewardLabels.of(model.uuid()))
                .build();
    }

    private ObjectMetaBuilder inside(String objectName) {
        return new ObjectMetaBuilder().withName(objectName).withNamespace(name());
    }

    private static <T extends HasMetadata> T create(T object) {
        return SharedSandbox.kubernetes().resource(object).create();
    }
}
