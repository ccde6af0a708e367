package dev.steward.kubernetes;

import static java.util.Objects.requireNonNull;

import dev.steward.events.value.ModelUuid;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ManagedFieldsEntry;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.PropagationPolicyConfigurable;
import io.fabric8.kubernetes.client.dsl.Deletable;
import io.fabric8.kubernetes.client.dsl.FieldValidateable.Validation;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The only way in which Steward changes a cluster. A new object is created, never applied, so a namesake is not adopted.
 * Every other write names the version that was read, so it misses an object that has changed or been replaced since.
 */
public final class Writer {
    private static final String APPLY = "Apply";

    private final KubernetesClient client;
    private final Calls calls;
    private final Drift drift;
    private final Map<String, String> labels;
    private final Runnable guard;

    Writer(KubernetesClient client, Calls calls, Drift drift, Map<String, String> labels, Runnable guard) {
        this.client = client;
        this.calls = calls;
        this.drift = drift;
        this.labels = labels;
        this.guard = guard;
    }

    public void create(HasMetadata wanted) {
        accept(
                wanted,
                write(() -> client.resource(drift.stamped(owned(wanted)))
                        .fieldValidation(Validation.STRICT)
                        .create()));
    }

    /** Sets what the manifest states, removes what Steward stated before and no longer does, and keeps the rest. */
    public void apply(HasMetadata wanted, HasMetadata live) {
        HasMetadata current = withOneManager(owned(live));
        HasMetadata manifest = drift.stamped(owned(wanted));
        manifest.getMetadata().setUid(current.getMetadata().getUid());
        manifest.getMetadata().setResourceVersion(current.getMetadata().getResourceVersion());
        var context = new PatchContext.Builder()
                .withPatchType(PatchType.SERVER_SIDE_APPLY)
                .withFieldManager(Labels.STEWARD)
                .withForce(true)
                .build();
        accept(wanted, write(() -> client.resource(current).patch(context, json(manifest))));
    }

    /** Sets a few fields of one top-level section, such as {@code spec}, and nothing else. */
    public void edit(HasMetadata live, String section, Map<String, ?> fields) {
        merge(owned(live), Map.of(), Map.of(section, fields));
    }

    /** As {@link #edit(HasMetadata, String, Map)}, with fields of the metadata in the same write. */
    public void edit(HasMetadata live, Map<String, ?> metadata, Map<String, ?> sections) {
        merge(owned(live), metadata, sections);
    }

    /** Adds annotations to this very object, however it has changed since it was read. */
    public void annotate(HasMetadata live, Map<String, String> annotations) {
        patch(owned(live), Map.of("metadata", Map.of("uid", live.getMetadata().getUid(), "annotations", annotations)));
    }

    /** Deletes what Juju made for the owner's model. It stays visible until its pods have gone. */
    public void deleteLegacy(HasMetadata live) {
        if (!Labels.isLegacy(live, new ModelUuid(requireNonNull(labels.get(Labels.MODEL_UUID))))) {
            throw new IllegalArgumentException(
                    "Refusing to touch " + live.getMetadata().getName() + ", which Juju did not make for this model");
        }
        // The client's fluent types offer a precondition or a policy, though it can send both.
        var pinned = (PropagationPolicyConfigurable<?>)
                client.resource(live).lockResourceVersion(live.getMetadata().getResourceVersion());
        write(() -> ((Deletable) pinned.withPropagationPolicy(DeletionPropagation.FOREGROUND)).delete());
    }

    /** An object that is gone or going already is left so. */
    public void delete(HasMetadata live) {
        remove(owned(live));
    }

    /** Makes a volume outlive its claim. A volume carries no labels of ours; its claim's namespace must. */
    public void retain(PersistentVolume volume, Namespace namespace) {
        requireInside(namespace, volume.getSpec().getClaimRef().getNamespace());
        merge(volume, Map.of(), Map.of("spec", Map.of("persistentVolumeReclaimPolicy", "Retain")));
    }

    /** Deletes an object of any maker from a namespace that is ours and is about to go with all that it holds. */
    public void deleteFrom(Namespace namespace, HasMetadata live) {
        requireInside(namespace, live.getMetadata().getNamespace());
        remove(live);
    }

    /**
     * The server records a create apart from later applies, even under one manager's name, and would keep whatever the
     * create set for ever. Rewriting that record hands its fields to the apply.
     */
    private HasMetadata withOneManager(HasMetadata live) {
        List<ManagedFieldsEntry> managers = live.getMetadata().getManagedFields();
        List<ManagedFieldsEntry> rewritten = managers.stream()
                .map(entry -> Labels.STEWARD.equals(entry.getManager())
                        ? entry.edit().withOperation(APPLY).build()
                        : entry)
                .toList();
        return rewritten.equals(managers) ? live : merge(live, Map.of("managedFields", rewritten), Map.of());
    }

    private HasMetadata merge(HasMetadata live, Map<String, ?> metadata, Map<String, ?> sections) {
        var identified = new HashMap<String, Object>(metadata);
        identified.put("uid", live.getMetadata().getUid());
        identified.put("resourceVersion", live.getMetadata().getResourceVersion());
        var patch = new HashMap<String, Object>(sections);
        patch.put("metadata", identified);
        return patch(live, patch);
    }

    private void accept(HasMetadata wanted, HasMetadata result) {
        Map<String, String> marks = drift.accepting(wanted, result);
        if (!marks.isEmpty()) {
            annotate(result, marks);
        }
    }

    private HasMetadata patch(HasMetadata live, Map<String, ?> patch) {
        var context = new PatchContext.Builder()
                .withPatchType(PatchType.JSON_MERGE)
                .withFieldManager(Labels.STEWARD + "-edit")
                .build();
        return write(() -> client.resource(live).patch(context, json(patch)));
    }

    private void remove(HasMetadata live) {
        if (!live.isMarkedForDeletion()) {
            write(() -> client.resource(live)
                    .lockResourceVersion(live.getMetadata().getResourceVersion())
                    .delete());
        }
    }

    private <T> T write(Supplier<T> call) {
        return calls.write(() -> {
            guard.run();
            return call.get();
        });
    }

    private void requireInside(Namespace namespace, String name) {
        if (!owned(namespace).getMetadata().getName().equals(name)) {
            throw new IllegalArgumentException("Refusing to touch what belongs to the namespace " + name);
        }
    }

    private HasMetadata owned(HasMetadata object) {
        if (!Labels.areOn(object, labels)) {
            throw new IllegalArgumentException("Refusing to touch " + object.getKind() + " "
                    + object.getMetadata().getName() + ", which lacks " + labels);
        }
        return object;
    }

    private String json(Object value) {
        return client.getKubernetesSerialization().asJson(value);
    }
}
