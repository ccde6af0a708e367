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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes all of Steward's changes to a cluster. A new object is created and never applied, so an existing object of the
 * same name is not adopted. Every other write carries the UID or resource version that was read, so it fails if the
 * object has been replaced or changed since.
 */
public final class GuardedWriter {
    private static final String SPEC_REPLACED = "steward/spec-replaced";

    private final GenericResourceClient resources;
    private final KubernetesCallLimiter calls;
    private final ResourceOwner owner;
    private final Runnable guard;
    private final @Nullable ResourceCache cache;

    /** An apply's result, and the version that it started from once field ownership had been rearranged. */
    public record Applied(KubernetesObject before, KubernetesObject after) {}

    GuardedWriter(
            GenericResourceClient resources,
            KubernetesCallLimiter calls,
            ResourceOwner owner,
            Runnable guard,
            @Nullable ResourceCache cache) {
        this.resources = resources;
        this.calls = calls;
        this.owner = owner;
        this.guard = guard;
        this.cache = cache;
    }

    /** Creates an object that is never compared with its manifest. */
    public KubernetesObject create(KubernetesObject desired) {
        return recorded(post(desired, false));
    }

    public KubernetesObject create(KubernetesObject desired, ResourceMatcher matcher) {
        return acceptRewrites(desired, create(matcher.stamped(desired)), matcher);
    }

    /** Returns or throws what {@link #create} would, and creates nothing. */
    public KubernetesObject dryRunCreate(KubernetesObject desired) {
        return post(desired, true);
    }

    /**
     * Sets what the manifest states, removes what Steward stated before and no longer does, and keeps the rest.
     *
     * @param forUpdate adds what an update has to send besides the manifest, such as the live value of a fixed field
     */
    public KubernetesObject apply(
            KubernetesObject desired,
            KubernetesObject live,
            ResourceMatcher matcher,
            UnaryOperator<KubernetesObject> forUpdate) {
        KubernetesObject result =
                apply(forUpdate.apply(matcher.stamped(desired)), live, false).after();
        return acceptRewrites(desired, recorded(result), matcher);
    }

    /**
     * Returns or throws what an apply of this body would, and changes at most the record of who owns which field. The
     * real apply must name the version that this one started from.
     */
    public Applied dryRunApply(KubernetesObject body, KubernetesObject live) {
        return apply(body, live, true);
    }

    /**
     * Makes these fields Steward's, so that the next apply removes them. The same write empties the digest, so the
     * object stays out of sync until that apply.
     */
    public KubernetesObject reclaim(KubernetesObject live, List<ForeignManagedFieldFinder.Addition> fields) {
        var metadata = new HashMap<String, Object>();
        metadata.put("annotations", Map.of(ResourceMatcher.DIGEST, ""));
        withFieldSets(requireOwned(live))
                .flatMap(whole -> ManagedFields.takeOverSets(
                        whole,
                        fields.stream()
                                .map(ForeignManagedFieldFinder.Addition::fieldSet)
                                .toList()))
                .ifPresent(entries -> metadata.put("managedFields", entries));
        return merge(live, Map.of("metadata", metadata));
    }

    /** Sets a few fields with a JSON merge patch, and nothing else. */
    public KubernetesObject patch(KubernetesObject live, Map<String, Object> fields) {
        return merge(requireOwned(live), fields);
    }

    /** Adds annotations to the object with this UID, even if it has changed since it was read. */
    public KubernetesObject annotate(KubernetesObject live, Map<String, String> annotations) {
        return edit(
                requireOwned(live),
                PatchType.JSON_MERGE,
                Map.of("metadata", Map.of("uid", live.uid(), "annotations", annotations)));
    }

    /** Deletes the object, unless it is already gone or terminating. */
    public void delete(KubernetesObject live) {
        remove(requireOwned(live), DeletionPropagation.BACKGROUND);
    }

    /** Deletes the object, which stays visible until its pods have gone. */
    public void deleteInForeground(KubernetesObject live) {
        remove(requireOwned(live), DeletionPropagation.FOREGROUND);
    }

    /** Deletes a pod that may have none of Steward's labels. Its controller must have them. */
    public void deletePodOf(KubernetesObject controller, KubernetesObject pod) {
        remove(requireDependent(controller, pod), DeletionPropagation.BACKGROUND);
    }

    /**
     * Sets a few fields of an object that may have none of Steward's labels, such as a CronJob's Job. Its controller must
     * have them. No watch may ever show the result, so it does not go into the cache.
     */
    public void patchDependentOf(KubernetesObject controller, KubernetesObject dependent, Map<String, Object> fields) {
        send(
                requireDependent(controller, dependent),
                context(PatchType.JSON_MERGE, ManagedFields.EDITOR, false),
                withPreconditions(new KubernetesObject(fields), dependent));
    }

    /** Takes someone else's object, or the namespace itself. The namespace must have the consent for the owner's model. */
    public KubernetesObject adopt(KubernetesObject namespace, ObjectAdoption adoption) {
        return label(requireConsent(namespace, adoption));
    }

    /**
     * Throws if Kubernetes would refuse this body once the object is adopted, and changes nothing. A clash with a field that
     * others have set is no refusal, because {@link #apply} resolves it.
     */
    public void dryRunAdoption(KubernetesObject namespace, ObjectAdoption adoption, KubernetesObject body) {
        try {
            // An apply would keep the list items of the object's maker, which the adoption hands over. A merge replaces
            // lists.
            send(
                    body,
                    context(PatchType.JSON_MERGE, ManagedFields.EDITOR, true).withFieldValidation("Strict"),
                    withPreconditions(
                            requireOwned(body),
                            requireConsent(namespace, adoption).live()));
        } catch (ClusterException refusal) {
            if (refusal.clashingFields().isEmpty()) {
                throw refusal;
            }
        }
    }

    /** Labels a claim that an adopted StatefulSet has made from a template without Steward's labels. */
    public void labelClaimOf(KubernetesObject statefulSet, ObjectAdoption claim) {
        require(
                ResourceType.CLAIM.describes(claim.ref())
                        && claim.live()
                                .namespace()
                                .equals(requireOwned(statefulSet).namespace())
                        && claim.live().name().contains("-" + statefulSet.name() + "-"),
                claim.live(),
                "which is no claim of " + statefulSet);
        label(claim);
    }

    /** Deletes the binding by which an earlier model has trusted an account that is now the owner's. */
    public void deleteTrustIn(KubernetesObject account, KubernetesObject binding) {
        require(
                ResourceOwner.of(binding).isPresent()
                        && binding.at()
                                .each("subjects")
                                .anyMatch(subject ->
                                        subject.is(requireOwned(account).name(), "name")
                                                && subject.is(account.namespace(), "namespace")),
                binding,
                "which Steward did not make for " + account);
        remove(binding, DeletionPropagation.BACKGROUND);
    }

    /** Deletes what Juju made for the owner's model. It stays visible until its pods have gone. */
    public void deleteLegacy(KubernetesObject live) {
        require(StewardLabels.isLegacy(live, owner.model()), live, "which Juju did not make for this model");
        remove(live, DeletionPropagation.FOREGROUND);
    }

    /**
     * Makes a volume outlive its claim. A volume has none of Steward's labels, so the namespace of its claim must have
     * them.
     */
    public void retain(KubernetesObject volume, KubernetesObject namespace) {
        require(
                volume.at("spec", "claimRef").is(requireOwned(namespace).name(), "namespace"),
                volume,
                "whose claim is not in " + namespace);
        merge(volume, Map.of("spec", Map.of("persistentVolumeReclaimPolicy", "Retain")));
    }

    /** Deletes anyone's object from a namespace that Steward owns and is about to delete. */
    public void deleteFrom(KubernetesObject namespace, KubernetesObject live) {
        require(live.namespace().equals(requireOwned(namespace).name()), live, "which is not in " + namespace);
        remove(live, DeletionPropagation.BACKGROUND);
    }

    private KubernetesObject post(KubernetesObject desired, boolean dryRun) {
        return write(
                requireOwned(desired),
                resource -> resource.dryRun(dryRun)
                        .fieldValidation(Validation.STRICT)
                        .create());
    }

    /**
     * Applies the manifest. If a hand edit has left a field that conflicts with a stated one, such as a probe's second
     * handler, it takes that field over and applies again.
     */
    private Applied apply(KubernetesObject manifest, KubernetesObject live, boolean dryRun) {
        requireOwned(manifest);
        if (requireOwned(live).annotation(SPEC_REPLACED).isPresent()) {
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

    private KubernetesObject label(ObjectAdoption adoption) {
        requireOwned(adoption.labelled());
        Map<String, Object> metadata = adoption.metadataPatch();
        Optional.ofNullable(adoption.manifest())
                .flatMap(manifest -> withFieldSets(adoption.live())
                        .flatMap(whole -> AdoptedFieldOwnership.handOver(whole, manifest)))
                .ifPresent(entries -> metadata.put("managedFields", entries));
        return merge(adoption.live(), Map.of("metadata", metadata));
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
    private Optional<KubernetesObject> withFieldSets(KubernetesObject live) {
        Resource<GenericKubernetesResource> resource = resources.of(identity(live));
        return calls.read(() -> Optional.ofNullable(resource.get()))
                .map(whole -> resources.toObject(ResourceType.of(live), whole));
    }

    private Applied serverSideApply(KubernetesObject manifest, KubernetesObject live, boolean dryRun) {
        var context = context(PatchType.SERVER_SIDE_APPLY, StewardLabels.STEWARD, dryRun)
                .withForce(true);
        return new Applied(live, send(manifest, context, withPreconditions(manifest, live)));
    }

    /**
     * Replaces the whole {@code spec}. Kubernetes can create a pod template that has a variable or a port twice, as
     * many charts do, but cannot apply one. Such an object is always updated this way afterwards, because Steward's
     * applies no longer own its fields.
     */
    private Applied replaceSpec(KubernetesObject manifest, KubernetesObject live, boolean dryRun) {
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
        return new Applied(
                live,
                send(
                        manifest,
                        context(PatchType.JSON, ManagedFields.EDITOR, dryRun).withFieldValidation("Strict"),
                        patch));
    }

    private KubernetesObject acceptRewrites(
            KubernetesObject desired, KubernetesObject result, ResourceMatcher matcher) {
        Map<String, String> annotations = matcher.accepting(desired, result);
        return annotations.isEmpty() ? result : annotate(result, annotations);
    }

    private KubernetesObject merge(KubernetesObject live, Map<String, Object> fields) {
        return edit(live, PatchType.JSON_MERGE, withPreconditions(new KubernetesObject(fields), live));
    }

    private KubernetesObject edit(KubernetesObject live, PatchType type, Object patch) {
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

    private void remove(KubernetesObject live, DeletionPropagation propagation) {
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

    private KubernetesObject recorded(KubernetesObject result) {
        if (cache != null) {
            cache.recordWrite(result);
        }
        return result;
    }

    private KubernetesObject requireOwned(KubernetesObject object) {
        require(owner.owns(object), object, "which lacks the labels of " + owner);
        return object;
    }

    private ObjectAdoption requireConsent(KubernetesObject namespace, ObjectAdoption adoption) {
        KubernetesObject live = adoption.live();
        require(
                AdoptionConsent.isGiven(namespace, owner.model())
                        && (live.equals(namespace) || live.namespace().equals(namespace.name())),
                live,
                "for which " + namespace + " gives no consent");
        return adoption;
    }

    private KubernetesObject requireDependent(KubernetesObject controller, KubernetesObject dependent) {
        String uid = requireOwned(controller).uid();
        require(
                dependent.at("metadata").each("ownerReferences").anyMatch(reference -> reference.is(uid, "uid")),
                dependent,
                "which " + controller + " does not control");
        return dependent;
    }

    private static KubernetesObject withPreconditions(KubernetesObject body, KubernetesObject live) {
        return body.withAll(Map.of("uid", live.uid(), "resourceVersion", live.resourceVersion()), "metadata");
    }

    private static KubernetesObject identity(KubernetesObject object) {
        KubernetesObject named = ResourceType.of(object).named(object.name());
        return object.namespace().isEmpty() ? named : named.with(object.namespace(), "metadata", "namespace");
    }

    private static void require(boolean allowed, KubernetesObject object, String why) {
        if (!allowed) {
            throw new IllegalArgumentException("Refusing to touch " + object + ", " + why);
        }
    }
}
