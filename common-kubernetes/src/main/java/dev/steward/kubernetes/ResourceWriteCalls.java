package dev.steward.kubernetes;

import dev.steward.events.codec.Json;
import dev.steward.events.spec.KubernetesObject;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.PropagationPolicyConfigurable;
import io.fabric8.kubernetes.client.dsl.Deletable;
import io.fabric8.kubernetes.client.dsl.FieldValidateable.Validation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends the calls that write an object, with their preconditions. {@link GuardedWriter} decides whether it may be written. */
final class ResourceWriteCalls {
    private static final String SPEC_REPLACED = "steward/spec-replaced";

    private final GenericResourceClient resources;
    private final KubernetesCallLimiter calls;
    private final Runnable guard;
    private final @Nullable ResourceCache cache;

    ResourceWriteCalls(
            GenericResourceClient resources,
            KubernetesCallLimiter calls,
            Runnable guard,
            @Nullable ResourceCache cache) {
        this.resources = resources;
        this.calls = calls;
        this.guard = guard;
        this.cache = cache;
    }

    KubernetesObject post(KubernetesObject desired, boolean dryRun) {
        return write(
                desired,
                resource -> resource.dryRun(dryRun)
                        .fieldValidation(Validation.STRICT)
                        .create());
    }

    /**
     * Applies the manifest. If a hand edit has left a field that conflicts with a stated one, such as a probe's second
     * handler, it takes that field over and applies again.
     */
    GuardedWriter.Applied apply(KubernetesObject manifest, KubernetesObject live, boolean dryRun) {
        if (live.annotation(SPEC_REPLACED).isPresent()) {
            return replaceSpec(manifest, live, dryRun);
        }
        KubernetesObject current = ManagedFields.handOverCreate(live)
                .map(patch -> edit(live, PatchType.JSON, patch))
                .orElse(live);
        try {
            return serverSideApply(manifest, current, dryRun);
        } catch (ClusterException refusal) {
            if (refusal.getMessage().contains("duplicate entries for key")
                    && manifest.at().has("spec")) {
                return replaceSpec(manifest, current, dryRun);
            }
            KubernetesObject freed = takeOver(current, refusal.clashingFields()).orElseThrow(() -> refusal);
            return serverSideApply(manifest, freed, dryRun);
        }
    }

    private Optional<KubernetesObject> takeOver(KubernetesObject live, List<List<String>> paths) {
        if (paths.isEmpty()) {
            return Optional.empty();
        }
        return withFieldSets(live)
                .flatMap(whole -> ManagedFields.takeOver(whole, paths))
                .map(entries -> merge(live, Map.of("metadata", Map.of("managedFields", entries))));
    }

    /** Reads the object from the server, because the cache does not keep Steward's own field sets. */
    Optional<KubernetesObject> withFieldSets(KubernetesObject live) {
        Resource<GenericKubernetesResource> resource = resources.of(identity(live));
        return calls.read(() -> Optional.ofNullable(resource.get()))
                .map(whole -> resources.toObject(ResourceType.of(live), whole));
    }

    private GuardedWriter.Applied serverSideApply(KubernetesObject manifest, KubernetesObject live, boolean dryRun) {
        var context = context(PatchType.SERVER_SIDE_APPLY, StewardLabels.STEWARD, dryRun)
                .withForce(true);
        return new GuardedWriter.Applied(live, send(manifest, context, withPreconditions(manifest, live)));
    }

    /**
     * Replaces the whole {@code spec}. Kubernetes can create a pod template that has a variable or a port twice, as
     * many charts do, but cannot apply one. Such an object is always updated this way afterwards, because Steward's
     * applies no longer own its fields.
     */
    private GuardedWriter.Applied replaceSpec(KubernetesObject manifest, KubernetesObject live, boolean dryRun) {
        KubernetesObject merged = withFieldSets(live)
                .map(ManagedFields::withoutStatedMetadata)
                .orElse(live)
                .withAll(manifest.at("metadata", "labels").fields(), "metadata", "labels")
                .withAll(manifest.at("metadata", "annotations").fields(), "metadata", "annotations")
                .with("true", "metadata", "annotations", SPEC_REPLACED);
        List<Map<String, Object>> patch = List.of(
                JsonPatch.set("/metadata/resourceVersion", live.resourceVersion()),
                JsonPatch.set(
                        "/metadata/labels", merged.at("metadata", "labels").fields()),
                JsonPatch.set(
                        "/metadata/annotations",
                        merged.at("metadata", "annotations").fields()),
                JsonPatch.set("/spec", manifest.at("spec").fields()));
        return new GuardedWriter.Applied(
                live,
                send(
                        manifest,
                        context(PatchType.JSON, ManagedFields.EDITOR, dryRun).withFieldValidation("Strict"),
                        patch));
    }

    KubernetesObject merge(KubernetesObject live, Map<String, Object> fields) {
        return edit(live, PatchType.JSON_MERGE, withPreconditions(new KubernetesObject(fields), live));
    }

    /** Sends a merge patch whose result does not go into the cache. */
    void mergeUncached(KubernetesObject live, Map<String, Object> fields) {
        send(
                live,
                context(PatchType.JSON_MERGE, ManagedFields.EDITOR, false),
                withPreconditions(new KubernetesObject(fields), live));
    }

    void dryRunMerge(KubernetesObject body, KubernetesObject live) {
        send(
                body,
                context(PatchType.JSON_MERGE, ManagedFields.EDITOR, true).withFieldValidation("Strict"),
                withPreconditions(body, live));
    }

    KubernetesObject edit(KubernetesObject live, PatchType type, Object patch) {
        return recorded(send(live, context(type, ManagedFields.EDITOR, false), patch));
    }

    private KubernetesObject send(KubernetesObject target, PatchContext.Builder context, Object patch) {
        return write(identity(target), resource -> resource.patch(context.build(), Json.write(patch)));
    }

    private static PatchContext.Builder context(PatchType type, String manager, boolean dryRun) {
        return new PatchContext.Builder()
                .withPatchType(type)
                .withFieldManager(manager)
                .withDryRun(dryRun ? List.of("All") : List.of());
    }

    void remove(KubernetesObject live, DeletionPropagation propagation) {
        if (live.isTerminating()) {
            return;
        }
        // fabric8's fluent interfaces offer either a precondition or a propagation policy, although the client can send
        // both.
        var deletion = (PropagationPolicyConfigurable<?>)
                resources.of(identity(live)).lockResourceVersion(live.resourceVersion());
        calls.write(() -> {
            guard.run();
            return ((Deletable) deletion.withPropagationPolicy(propagation)).delete();
        });
        if (cache != null) {
            cache.recordDelete(live);
        }
    }

    private KubernetesObject write(
            KubernetesObject object, Function<Resource<GenericKubernetesResource>, GenericKubernetesResource> call) {
        Resource<GenericKubernetesResource> resource = resources.of(object);
        return resources.toObject(ResourceType.of(object), calls.write(() -> {
            guard.run();
            return call.apply(resource);
        }));
    }

    KubernetesObject recorded(KubernetesObject result) {
        if (cache != null) {
            cache.recordWrite(result);
        }
        return result;
    }

    private static KubernetesObject withPreconditions(KubernetesObject body, KubernetesObject live) {
        return body.withAll(Map.of("uid", live.uid(), "resourceVersion", live.resourceVersion()), "metadata");
    }

    private static KubernetesObject identity(KubernetesObject object) {
        KubernetesObject named = ResourceType.of(object).named(object.name());
        return object.namespace().isEmpty() ? named : named.with(object.namespace(), "metadata", "namespace");
    }
}
