package dev.steward.kubernetes;

import dev.steward.events.spec.KubernetesObject;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes all of Steward's changes to a cluster. A new object is created and never applied, so an existing object of the
 * same name is not adopted. Every other write carries the UID or resource version that was read, so it fails if the
 * object has been replaced or changed since.
 */
public final class GuardedWriter {
    private final ResourceWriteCalls writes;
    private final ResourceOwner owner;

    /** An apply's result, and the version that it started from once field ownership had been rearranged. */
    public record Applied(KubernetesObject before, KubernetesObject after) {}

    GuardedWriter(
            GenericResourceClient resources,
            KubernetesCallLimiter calls,
            ResourceOwner owner,
            Runnable guard,
            @Nullable ResourceCache cache) {
        this.writes = new ResourceWriteCalls(resources, calls, guard, cache);
        this.owner = owner;
    }

    /** Creates an object that is never compared with its manifest. */
    public KubernetesObject create(KubernetesObject desired) {
        return writes.recorded(writes.post(requireOwned(desired), false));
    }

    public KubernetesObject create(KubernetesObject desired, ResourceMatcher matcher) {
        return acceptRewrites(desired, create(matcher.stamped(desired)), matcher);
    }

    /** Returns or throws what {@link #create} would, and creates nothing. */
    public KubernetesObject dryRunCreate(KubernetesObject desired) {
        return writes.post(requireOwned(desired), true);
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
        KubernetesObject result = writes.apply(
                        requireOwned(forUpdate.apply(matcher.stamped(desired))), requireOwned(live), false)
                .after();
        return acceptRewrites(desired, writes.recorded(result), matcher);
    }

    /**
     * Returns or throws what an apply of this body would, and changes at most the record of who owns which field. The
     * real apply must name the version that this one started from.
     */
    public Applied dryRunApply(KubernetesObject body, KubernetesObject live) {
        return writes.apply(requireOwned(body), requireOwned(live), true);
    }

    /**
     * Makes these fields Steward's, so that the next apply removes them. The same write empties the digest, so the
     * object stays out of sync until that apply.
     */
    public KubernetesObject reclaim(KubernetesObject live, List<ForeignManagedFieldFinder.Addition> fields) {
        var metadata = new HashMap<String, Object>();
        metadata.put("annotations", Map.of(ResourceMatcher.DIGEST, ""));
        writes.withFieldSets(requireOwned(live))
                .flatMap(whole -> ManagedFields.takeOverSets(
                        whole,
                        fields.stream()
                                .map(ForeignManagedFieldFinder.Addition::fieldSet)
                                .toList()))
                .ifPresent(entries -> metadata.put("managedFields", entries));
        return writes.merge(live, Map.of("metadata", metadata));
    }

    /** Sets a few fields with a JSON merge patch, and nothing else. */
    public KubernetesObject patch(KubernetesObject live, Map<String, Object> fields) {
        return writes.merge(requireOwned(live), fields);
    }

    /** Adds annotations to the object with this UID, even if it has changed since it was read. */
    public KubernetesObject annotate(KubernetesObject live, Map<String, String> annotations) {
        return writes.edit(
                requireOwned(live),
                PatchType.JSON_MERGE,
                Map.of("metadata", Map.of("uid", live.uid(), "annotations", annotations)));
    }

    /** Deletes the object, unless it is already gone or terminating. */
    public void delete(KubernetesObject live) {
        writes.remove(requireOwned(live), DeletionPropagation.BACKGROUND);
    }

    /** Deletes the object, which stays visible until its pods have gone. */
    public void deleteInForeground(KubernetesObject live) {
        writes.remove(requireOwned(live), DeletionPropagation.FOREGROUND);
    }

    /** Deletes a pod that may have none of Steward's labels. Its controller must have them. */
    public void deletePodOf(KubernetesObject controller, KubernetesObject pod) {
        writes.remove(requireDependent(controller, pod), DeletionPropagation.BACKGROUND);
    }

    /**
     * Sets a few fields of an object that may have none of Steward's labels, such as a CronJob's Job. Its controller must
     * have them. No watch may ever show the result, so it does not go into the cache.
     */
    public void patchDependentOf(KubernetesObject controller, KubernetesObject dependent, Map<String, Object> fields) {
        writes.mergeUncached(requireDependent(controller, dependent), fields);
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
            writes.dryRunMerge(
                    requireOwned(body), requireConsent(namespace, adoption).live());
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
        writes.remove(binding, DeletionPropagation.BACKGROUND);
    }

    /** Deletes what Juju made for the owner's model. It stays visible until its pods have gone. */
    public void deleteLegacy(KubernetesObject live) {
        require(StewardLabels.isLegacy(live, owner.model()), live, "which Juju did not make for this model");
        writes.remove(live, DeletionPropagation.FOREGROUND);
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
        writes.merge(volume, Map.of("spec", Map.of("persistentVolumeReclaimPolicy", "Retain")));
    }

    /** Deletes anyone's object from a namespace that Steward owns and is about to delete. */
    public void deleteFrom(KubernetesObject namespace, KubernetesObject live) {
        require(live.namespace().equals(requireOwned(namespace).name()), live, "which is not in " + namespace);
        writes.remove(live, DeletionPropagation.BACKGROUND);
    }

    private KubernetesObject label(ObjectAdoption adoption) {
        requireOwned(adoption.labelled());
        Map<String, Object> metadata = adoption.metadataPatch();
        Optional.ofNullable(adoption.manifest())
                .flatMap(manifest -> writes.withFieldSets(adoption.live())
                        .flatMap(whole -> AdoptedFieldOwnership.handOver(whole, manifest)))
                .ifPresent(entries -> metadata.put("managedFields", entries));
        return writes.merge(adoption.live(), Map.of("metadata", metadata));
    }

    private KubernetesObject acceptRewrites(
            KubernetesObject desired, KubernetesObject result, ResourceMatcher matcher) {
        Map<String, String> annotations = matcher.accepting(desired, result);
        return annotations.isEmpty() ? result : annotate(result, annotations);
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

    private static void require(boolean allowed, KubernetesObject object, String why) {
        if (!allowed) {
            throw new IllegalArgumentException("Refusing to touch " + object + ", " + why);
        }
    }
}
