package dev.steward.sandbox.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import dev.steward.sandbox.host.SandboxException;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** Reads a model's objects from Kubernetes, so that reports can be checked against them. */
public record ModelKubernetesObjectReader(KubernetesClient kubernetes, ModelName name) {

    public Optional<Namespace> namespace() {
        return Optional.ofNullable(
                kubernetes.namespaces().withName(name.value()).get());
    }

    public <T extends HasMetadata> List<T> all(Class<T> kind) {
        return kubernetes.resources(kind).inNamespace(name.value()).list().getItems();
    }

    public <T extends HasMetadata> T one(Class<T> kind, String objectName) {
        return all(kind).stream()
                .filter(object -> object.getMetadata().getName().equals(objectName))
                .findFirst()
                .orElseThrow(() -> new SandboxException(
                        "There is no " + kind.getSimpleName() + " " + objectName + " in " + name + "."));
    }

    public List<String> names(Class<? extends HasMetadata> kind) {
        return all(kind).stream().map(object -> object.getMetadata().getName()).toList();
    }

    /** Returns the objects' UIDs, which tell an object from a later one of the same name. */
    public List<String> uids(Class<? extends HasMetadata> kind) {
        return all(kind).stream().map(object -> object.getMetadata().getUid()).toList();
    }

    /** Returns the pods that are ready and are not being deleted. */
    List<Pod> readyPods() {
        return all(Pod.class).stream()
                .filter(pod -> Readiness.isPodReady(pod) && !pod.isMarkedForDeletion())
                .toList();
    }

    /** Returns the names of the volumes that are or were bound to the namespace's claims. */
    public List<String> volumes() {
        return kubernetes.persistentVolumes().list().getItems().stream()
                .filter(volume -> volume.getSpec().getClaimRef() != null
                        && name.value().equals(volume.getSpec().getClaimRef().getNamespace()))
                .map(volume -> volume.getMetadata().getName())
                .toList();
    }

    /** Returns one value of an application's config Secret, or an empty string if the key is missing. */
    public String config(String application, String key) {
        return secret(application + "-application-config", key);
    }

    /** Returns one value of a Secret, or an empty string if the key is missing. */
    public String secret(String secretName, String key) {
        String value = one(Secret.class, secretName).getData().getOrDefault(key, "");
        return new String(Base64.getDecoder().decode(value), UTF_8);
    }

    public boolean pointsAt(String application, Controller controller) {
        return config(application, "JUJU_K8S_CONTROLLER_ADDRESSES")
                        .equals(controller.addresses().stream()
                                .map(Address::value)
                                .collect(joining(",")))
                && config(application, "JUJU_K8S_CONTROLLER_CA_CERT").equals(controller.caCert());
    }
}
