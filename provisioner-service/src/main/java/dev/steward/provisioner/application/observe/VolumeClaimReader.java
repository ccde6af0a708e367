package dev.steward.provisioner.application.observe;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.ObjectSyncState;
import dev.steward.provisioner.application.rules.ObservedAdoption;
import dev.steward.provisioner.application.rules.ObservedClaim;
import dev.steward.provisioner.application.rules.ObservedClaims;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.cache.InformerCacheIndex;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.KindHandlerRegistry;
import dev.steward.provisioner.kinds.ResourceOwnershipMarkers;
import dev.steward.provisioner.kinds.StatefulSetOrdinals;
import dev.steward.provisioner.kinds.VolumeClaimTemplate;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads an application's claims, and finds other owners' claims that its pods would mount because the names match. */
final class VolumeClaimReader {
    private final InformerCacheIndex index;
    private final KindHandlerRegistry kinds;
    private final CachingKubernetesObjectReader reader;
    private final DesiredApplication desired;
    private final Map<String, Boolean> expandableClasses = new HashMap<>();

    VolumeClaimReader(
            InformerCacheIndex index,
            KindHandlerRegistry kinds,
            CachingKubernetesObjectReader reader,
            DesiredApplication desired) {
        this.index = index;
        this.kinds = kinds;
        this.reader = reader;
        this.desired = desired;
    }

    ObservedClaims read(List<ObservedObject> objects, List<KubernetesObject> owned, boolean onlyObserved) {
        Stream<KubernetesObject> claims = onlyObserved
                ? objects.stream()
                        .flatMap(object -> object.liveStorage().stream())
                        .flatMap(template -> index.claimsOf(desired.namespace(), template).stream())
                : (reader.isFresh() ? listed() : owned.stream()).filter(this::isOwnClaim);
        var sizes = new HashMap<String, BigDecimal>();
        objects.forEach(
                object -> object.desiredStorage().forEach(template -> sizes.put(template.key(), template.size())));
        List<ObservedClaim> own = claims.map(claim -> observe(claim, sizes)).toList();
        Set<String> ownNames = own.stream().map(ObservedClaim::name).collect(toSet());
        List<ObservedClaim> borrowed = objects.stream()
                .flatMap(object -> object.pods().stream())
                .flatMap(pod -> pod.claims().stream())
                .filter(name -> !ownNames.contains(name))
                .distinct()
                .flatMap(name -> reader.getCached(ResourceType.CLAIM, desired.namespace(), name).stream())
                .map(claim -> observe(claim, Map.of()))
                .toList();
        return new ObservedClaims(own, borrowed);
    }

    /** Returns the first clash with another owner's storage. Kubernetes joins a pod to a claim by name alone. */
    List<Condition> conflicts(List<ObservedObject> objects, ObservedAdoption adoption) {
        return objects.stream()
                .filter(object -> object.state() != ObjectSyncState.IN_SYNC)
                .flatMap(object -> object.desiredStorage().stream()
                        .flatMap(template -> othersUsingNamesOf(template))
                        // Someone may restore a unit's volume under a claim of their own making.
                        .filter(other -> object.isStated()
                                || ResourceOwner.of(other)
                                        .map(ResourceOwner::application)
                                        .isPresent())
                        .filter(other -> !desired.owner().owns(other) && !adoption.takes(other.ref()))
                        .map(other -> Condition.blocked(
                                        Reason.NAME_TAKEN,
                                        "its storage would be shared with " + other + ", and "
                                                + adoption.describeNamesake(other, object.manifest()))
                                .about(object.ref())
                                .polled()))
                .limit(1)
                .toList();
    }

    private Stream<KubernetesObject> othersUsingNamesOf(VolumeClaimTemplate template) {
        String sample = template.perPod() ? template.claimName() + "-0" : template.claimName();
        List<String> keys = VolumeClaimTemplate.keysOfClaim(sample);
        return Stream.concat(
                index.claimsOf(desired.namespace(), template).stream(),
                index.statefulSetsNamedIn(desired.namespace(), sample)
                        .filter(other -> kinds.of(ResourceType.STATEFUL_SET).claimTemplates(other).stream()
                                .anyMatch(theirs -> keys.contains(theirs.key()))));
    }

    private Stream<KubernetesObject> listed() {
        String model = desired.modelUuid().value();
        var byName = new TreeMap<String, KubernetesObject>();
        for (String label : List.of(StewardLabels.APPLICATION, StewardLabels.STATED_BY)) {
            reader.cluster()
                    .list(
                            ResourceType.CLAIM,
                            desired.namespace(),
                            Map.of(
                                    StewardLabels.MODEL_UUID,
                                    model,
                                    label,
                                    desired.name().value()),
                            UnaryOperator.identity())
                    .forEach(claim -> byName.put(claim.name(), claim));
        }
        return byName.values().stream();
    }

    /** A copy that someone made under another name has the labels too, and is not the application's to erase. */
    private boolean isOwnClaim(KubernetesObject object) {
        if (!ResourceType.CLAIM.describes(object.ref()) || !desired.owner().owns(object)) {
            return false;
        }
        return ResourceOwnershipMarkers.isOriginal(object)
                || object.label(VolumeClaimTemplate.STORAGE)
                        .map(storage -> ResourceNames.claimTemplate(desired.name(), storage) + "-" + desired.name())
                        .equals(Optional.of(StatefulSetOrdinals.stem(object.name())));
    }

    private ObservedClaim observe(KubernetesObject live, Map<String, BigDecimal> wantedSizes) {
        var claim = new ObservedClaim(live, false, "");
        boolean mustGrow = claim.isBound()
                && VolumeClaimTemplate.keysOfClaim(live.name()).stream()
                        .anyMatch(key ->
                                wantedSizes.getOrDefault(key, BigDecimal.ZERO).compareTo(claim.requested()) > 0);
        return new ObservedClaim(
                live,
                mustGrow
                        && live.at("spec")
                                .text("storageClassName")
                                .filter(this::isExpandable)
                                .isPresent(),
                live.at("status")
                        .each("conditions")
                        .flatMap(condition -> condition.text("message").stream())
                        .findFirst()
                        .or(() -> index.lastWarningAbout(live)
                                .flatMap(event -> event.at().text("message")))
                        .orElse(""));
    }

    private boolean isExpandable(String storageClass) {
        return !storageClass.isEmpty()
                && expandableClasses.computeIfAbsent(storageClass, reader.cluster()::allowsVolumeExpansion);
    }
}
