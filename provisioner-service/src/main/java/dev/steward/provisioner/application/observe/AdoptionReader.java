package dev.steward.provisioner.application.observe;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.AdoptionConsent;
import dev.steward.kubernetes.ObjectAdoption;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.application.render.JobHistoryConfigMap;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.ObjectSyncState;
import dev.steward.provisioner.application.rules.ObservedAdoption;
import dev.steward.provisioner.application.rules.ObservedClaim;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.cache.InformerCacheIndex;
import dev.steward.provisioner.kinds.ResourceOwnershipMarkers;
import dev.steward.provisioner.kinds.SecretKindHandler;
import dev.steward.provisioner.kinds.VolumeClaimTemplate;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import dev.steward.provisioner.model.rules.GuardRailMarkers;
import dev.steward.provisioner.model.rules.LivingModels;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds what an application could adopt. It makes no call in a namespace that has never had the consent. */
record AdoptionReader(
        InformerCacheIndex index,
        CachingKubernetesObjectReader reader,
        DesiredApplication desired,
        KubernetesObject namespace,
        LivingModels living) {

    /** The cache lacks others' objects, or parts of them. With consent, the server is asked for all that is not the application's. */
    void distrustCache(Stream<ObjectRef> wanted, List<KubernetesObject> owned) {
        if (hasConsent()) {
            Set<ObjectRef> own = owned.stream().map(KubernetesObject::ref).collect(toSet());
            wanted.filter(ref -> !own.contains(ref)).forEach(reader::distrust);
        }
    }

    /** @param legacy what Juju has left, which is deleted instead */
    ObservedAdoption read(List<ObservedObject> objects, List<KubernetesObject> legacy) {
        if (!ResourceOwner.of(desired.modelUuid()).owns(namespace)) {
            return ObservedAdoption.NONE;
        }
        Set<ObjectRef> left = legacy.stream().map(KubernetesObject::ref).collect(toSet());
        List<ObservedObject> wanted = objects.stream()
                .filter(object ->
                        object.isDesired() && !object.manifest().namespace().isEmpty())
                .toList();
        List<ObjectAdoption> adoptable = Stream.of(
                        wanted.stream().flatMap(this::claimsFor),
                        jobHistory(wanted).stream(),
                        wanted.stream()
                                .filter(object -> !left.contains(object.ref()))
                                .flatMap(this::namesakeOf))
                .flatMap(Function.identity())
                .toList();
        if (!AdoptionConsent.wasEverGiven(namespace, desired.modelUuid())) {
            return new ObservedAdoption(null, adoptable, List.of(), List.of());
        }
        return new ObservedAdoption(
                hasConsent() ? namespace : null,
                adoptable,
                objects.stream().flatMap(this::newClaimsOf).toList(),
                objects.stream().flatMap(this::earlierTrustIn).toList());
    }

    /** Returns the earlier model whose UUID the adopted units carry, if someone has deleted only their StatefulSet. */
    Optional<ModelUuid> modelOfOrphanedUnits() {
        return reader.getCached(ResourceType.POD, desired.namespace(), desired.name() + "-0")
                .filter(pod -> AdoptionConsent.wasEverGiven(namespace, desired.modelUuid())
                        && living.holderOf(pod).isEmpty())
                .flatMap(ResourceOwner::of)
                .filter(owner -> desired.name().equals(owner.application()))
                .map(ResourceOwner::model);
    }

    boolean hasConsent() {
        return AdoptionConsent.isGiven(namespace, desired.modelUuid());
    }

    private Stream<ObjectAdoption> namesakeOf(ObservedObject object) {
        return Stream.ofNullable(object.live())
                .filter(live -> object.state() == ObjectSyncState.FOREIGN
                        && !GuardRailMarkers.isGuardRail(live)
                        // The isolation rules check the manifest's account, and the token stays that of the live one.
                        && SecretKindHandler.tokenAccount(live)
                                .equals(SecretKindHandler.tokenAccount(object.manifest()))
                        && living.leaveFree(live))
                .map(live -> ResourceOwnershipMarkers.adoptionOf(live, object.manifest())
                        .withAnnotations(object.kind().annotationsOnAdoption(object.manifest(), live)));
    }

    /** An earlier model's record of its Jobs is taken too, so that a Job which has run and gone is not run again. */
    private Optional<ObjectAdoption> jobHistory(List<ObservedObject> wanted) {
        ObjectRef history = JobHistoryConfigMap.ref(desired.name());
        if (wanted.stream().noneMatch(object -> ResourceType.JOB.describes(object.ref()))
                || wanted.stream().anyMatch(object -> object.ref().equals(history))) {
            return Optional.empty();
        }
        return reader.getCached(ResourceType.CONFIG_MAP, desired.namespace(), history.name())
                .filter(live -> !desired.owner().owns(live) && living.leaveFree(live))
                .map(live ->
                        ObjectAdoption.addingLabels(live, StewardLabels.ofStated(desired.modelUuid(), desired.name())));
    }

    /** Returns the claims that the pods of a StatefulSet would mount, unless that is the application's and up to date. */
    private Stream<ObjectAdoption> claimsFor(ObservedObject statefulSet) {
        List<VolumeClaimTemplate> templates = statefulSet.desiredStorage().stream()
                .filter(VolumeClaimTemplate::perPod)
                .toList();
        if (templates.isEmpty() || statefulSet.state() == ObjectSyncState.IN_SYNC) {
            return Stream.empty();
        }
        return hasConsent() ? freeClaims(templates, Map.of()) : free(cachedClaims(templates));
    }

    /** Kubernetes gives each claim that it makes the labels of the StatefulSet's selector, so a name alone is not enough. */
    private Stream<ObservedAdoption.NewClaim> newClaimsOf(ObservedObject statefulSet) {
        return statefulSet.ours().filter(ResourceOwnershipMarkers::makesUnlabelledClaims).stream()
                .flatMap(live -> freeClaims(statefulSet.liveStorage(), WorkloadKindHandler.selectorLabels(live)))
                .map(adoption -> new ObservedAdoption.NewClaim(statefulSet.ref(), adoption));
    }

    /** Reads the claims from the server, because the cache has only a part of them. */
    private Stream<ObjectAdoption> freeClaims(List<VolumeClaimTemplate> templates, Map<String, String> labels) {
        if (!reader.isFresh() && cachedClaims(templates).allMatch(desired.owner()::owns)) {
            return Stream.empty();
        }
        Set<String> keys = templates.stream().map(VolumeClaimTemplate::key).collect(toSet());
        return free(
                reader
                        .cluster()
                        .list(ResourceType.CLAIM, desired.namespace(), labels, UnaryOperator.identity())
                        .stream()
                        .filter(claim -> VolumeClaimTemplate.keysOfClaim(claim.name()).stream()
                                .anyMatch(keys::contains)));
    }

    private Stream<KubernetesObject> cachedClaims(List<VolumeClaimTemplate> templates) {
        return templates.stream().flatMap(template -> index.claimsOf(desired.namespace(), template).stream());
    }

    /** A retention policy makes the StatefulSet or a pod the controller of a claim, and that does not count. */
    private Stream<ObjectAdoption> free(Stream<KubernetesObject> claims) {
        return claims.filter(claim -> !desired.owner().owns(claim)
                        && living.leaveFree(claim.with(
                                new ObservedClaim(claim, false, "").ownersToKeep(Set.of()),
                                "metadata",
                                "ownerReferences")))
                .map(claim -> ResourceOwnershipMarkers.adoptionOfClaim(claim, desired.modelUuid(), desired.name()));
    }

    private Stream<ObservedAdoption.EarlierTrust> earlierTrustIn(ObservedObject account) {
        return account.ours().filter(live -> ResourceType.SERVICE_ACCOUNT.describes(live.ref())).stream()
                .flatMap(live -> index.trustBindingsOf(live).stream())
                .filter(binding -> !desired.owner().owns(binding) && living.leaveFree(binding))
                .map(binding -> new ObservedAdoption.EarlierTrust(account.ref(), binding));
    }
}
