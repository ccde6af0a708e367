package dev.steward.provisioner.application.observe;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.render.DesiredObject;
import dev.steward.provisioner.application.render.ManifestRenderer;
import dev.steward.provisioner.application.render.ShortFormRenderer;
import dev.steward.provisioner.application.rules.ApplicationProgress;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.ObjectSyncState;
import dev.steward.provisioner.application.rules.ObservedAdoption;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.cache.InformerCacheIndex;
import dev.steward.provisioner.cache.KubernetesWatchScopes;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.KindHandlerRegistry;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.ResourceOwnershipMarkers;
import dev.steward.provisioner.model.rules.LivingModels;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Renders what an application should have, and reads what it has. */
@Component
public class ApplicationObserver {
    private static final List<ObjectRef> ALWAYS_NEEDED =
            KubernetesWatchScopes.ALWAYS.stream().map(type -> type.ref("")).toList();

    private final ClusterCache cache;
    private final InformerCacheIndex index;
    private final KindHandlerRegistry kinds;
    private final ManifestRenderer renderer;
    private final RandomGenerator random;

    public ApplicationObserver(
            ClusterCache cache, InformerCacheIndex index, KindHandlerRegistry kinds, RandomGenerator random) {
        this.random = random;
        this.cache = cache;
        this.index = index;
        this.kinds = kinds;
        this.renderer = new ManifestRenderer(kinds);
    }

    public ObservedApplication observe(
            DesiredApplication desired,
            ApplicationProgress progress,
            CachingKubernetesObjectReader reader,
            LivingModels living)
            throws InterruptedException {
        if (desired.model().created() == null || desired.unknownCluster().isPresent()) {
            return ObservedApplication.withoutNamespace(desired.name(), List.of());
        }
        var pairing = new DesiredAndLiveObjectPairing(kinds, reader, desired);
        cache.awaitCurrent(Stream.concat(ALWAYS_NEEDED.stream(), pairing.known().map(KubernetesObject::ref))
                .toList());
        Optional<KubernetesObject> liveNamespace = readNamespace(desired, reader);
        ObjectSyncState namespace =
                liveNamespace.map(found -> stateOf(found, desired)).orElse(ObjectSyncState.MISSING);
        // A late create may have landed in another model's namespace of the same name, so a destroy looks there too.
        if (namespace == ObjectSyncState.MISSING
                || (namespace == ObjectSyncState.FOREIGN && !desired.model().destroying())) {
            return ObservedApplication.withoutNamespace(
                    desired.name(), pairing.pairWithoutNamespace(namespace == ObjectSyncState.FOREIGN));
        }
        List<KubernetesObject> owned = index.ownedBy(desired.owner()).stream()
                .filter(object -> object.namespace().equals(desired.namespace()))
                .toList();
        var adoptions = new AdoptionReader(index, reader, desired, liveNamespace.orElseThrow(), living);
        // The manifests depend on these two, so they must be the very versions that are compared later.
        adoptions.distrustCache(
                Stream.of(
                                ResourceType.SECRET.ref(ResourceNames.configSecret(desired.name())),
                                ResourceType.STATEFUL_SET.ref(desired.name().value()))
                        .filter(_ -> Stream.ofNullable(desired.specification()).anyMatch(Specification::hasUnits)),
                owned);
        Optional<String> password = reader.get(
                        ResourceType.SECRET, desired.namespace(), ResourceNames.configSecret(desired.name()))
                .filter(desired.owner()::owns)
                .flatMap(secret ->
                        JujuAgentConfigSecret.password(secret.at("data").fields()));
        boolean onlyObserved = desired.isOnlyObserved(progress.stage());
        ModelUuid modelOfUnits = reader.get(
                        ResourceType.STATEFUL_SET,
                        desired.namespace(),
                        desired.name().value())
                .filter(live -> desired.owner().owns(live) || adoptions.hasConsent())
                .flatMap(ResourceOwnershipMarkers::modelOfUnits)
                .or(adoptions::modelOfOrphanedUnits)
                .orElse(desired.modelUuid());
        // A removal that has begun finishes before anything is wanted again.
        List<DesiredObject> wanted = progress.stage().isRemoval()
                ? List.of()
                : renderer.render(
                        desired,
                        password.orElseGet(() -> AgentPasswords.generate(random)),
                        modelOfUnits,
                        progress.jobs());

        var pods = new PodReader(index, reader, desired, modelOfUnits);
        adoptions.distrustCache(
                wanted.stream()
                        .map(DesiredObject::manifest)
                        .filter(manifest -> !manifest.namespace().isEmpty())
                        .map(KubernetesObject::ref),
                owned);
        List<ObservedObject> compared = pairing.pair(wanted, owned);
        List<ObservedPod> units = pods.units(compared, owned, onlyObserved);
        List<ObservedObject> objects = new DependentReader(kinds, reader, pods, desired)
                .attach(compared.stream()
                        .map(object -> pods.attach(object, units, onlyObserved))
                        .toList());
        List<KubernetesObject> legacy =
                wanted.isEmpty() ? List.of() : LegacyCharmResourceFinder.find(reader, desired, objects);
        ObservedAdoption adoption = adoptions.read(objects, legacy);
        var claims = new VolumeClaimReader(index, kinds, reader, desired);
        var references = new ConfigReferenceChecker(
                reader, desired, objects.stream().map(adoption::asAdopted).toList());
        List<Condition> obstacles = Stream.of(
                        pairing.obstacles(), claims.conflicts(objects, adoption), references.forbidden())
                .flatMap(List::stream)
                .toList();
        return new ObservedApplication(
                desired.name(),
                namespace == ObjectSyncState.FOREIGN ? ObjectSyncState.MISSING : namespace,
                objects,
                units,
                claims.read(objects, owned, onlyObserved),
                password.map(AgentPasswords::hash).orElse(null),
                references.missing(),
                obstacles,
                legacy,
                adoption,
                liveNamespace
                        .flatMap(found -> desired.namespaceStatus().awaitedGuardRails(desired.model(), found))
                        .orElse(null));
    }

    /** Returns only what gives the application rights or a password, as the cache has it. It makes no call. */
    public ObservedApplication observeCredentials(DesiredApplication desired) {
        Set<ObjectRef> shortForm = Set.of(
                ShortFormRenderer.trustBinding(desired),
                ResourceType.SECRET.ref(ResourceNames.configSecret(desired.name())));
        List<ObservedObject> objects = index.ownedBy(desired.owner()).stream()
                .filter(live -> live.namespace().isEmpty() || live.namespace().equals(desired.namespace()))
                .filter(live -> shortForm.contains(live.ref())
                        || (ResourceOwnershipMarkers.isOriginal(live)
                                && kinds.of(ResourceType.of(live)).needsTrust()))
                .map(live -> ObservedObject.compare(desired.owner(), kinds.of(ResourceType.of(live)), null, live))
                .toList();
        return ObservedApplication.of(desired.name(), ObjectSyncState.IN_SYNC, objects);
    }

    /** Returns the namespace if any model owns it. One that anyone else owns counts as missing. */
    private static Optional<KubernetesObject> readNamespace(
            DesiredApplication desired, CachingKubernetesObjectReader reader) {
        ResourceOwner model = ResourceOwner.of(desired.modelUuid());
        // A change to a namespace does not wake its applications, so the cache is trusted only if it shows a usable
        // one.
        return reader.getCached(ResourceType.NAMESPACE, "", desired.namespace())
                .filter(cached -> !reader.isFresh() && model.owns(cached) && !cached.isTerminating())
                .or(() -> reader.cluster().get(ResourceType.NAMESPACE, "", desired.namespace()))
                .filter(found -> ResourceOwner.of(found).isPresent());
    }

    private static ObjectSyncState stateOf(KubernetesObject namespace, DesiredApplication desired) {
        if (!ResourceOwner.of(desired.modelUuid()).owns(namespace)) {
            return ObjectSyncState.FOREIGN;
        }
        return namespace.isTerminating() ? ObjectSyncState.TERMINATING : ObjectSyncState.IN_SYNC;
    }
}
