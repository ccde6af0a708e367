package dev.steward.provisioner.application.observe;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.AgentSecret;
import dev.steward.kubernetes.Names;
import dev.steward.kubernetes.Owner;
import dev.steward.kubernetes.ResourceCache;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.render.DesiredObject;
import dev.steward.provisioner.application.render.JobHistory;
import dev.steward.provisioner.application.render.Renderer;
import dev.steward.provisioner.application.render.ShortForm;
import dev.steward.provisioner.application.rules.ApplicationProgress;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.application.rules.SyncState;
import dev.steward.provisioner.cache.CacheIndex;
import dev.steward.provisioner.cache.WatchScopes;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.Kinds;
import dev.steward.provisioner.kinds.ObjectKind;
import dev.steward.provisioner.kinds.ObjectMarks;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Renders what an application should have, and reads what it has. */
@Component
public class ApplicationObserver {
    private static final List<ObjectRef> ALWAYS_NEEDED =
            WatchScopes.ALWAYS.stream().map(type -> type.ref("")).toList();

    private final ResourceCache cache;
    private final CacheIndex index;
    private final Kinds kinds;
    private final Renderer renderer;

    ApplicationObserver(ResourceCache cache, CacheIndex index, Kinds kinds) {
        this.cache = cache;
        this.index = index;
        this.kinds = kinds;
        this.renderer = new Renderer(kinds);
    }

    public ObservedApplication observe(DesiredApplication desired, ApplicationProgress progress, ObjectReader reader)
            throws InterruptedException {
        if (desired.model().created() == null) {
            return ObservedApplication.withoutNamespace(desired.name(), List.of());
        }
        cache.awaitCurrent(
                Stream.concat(ALWAYS_NEEDED.stream(), known(desired, reader).map(KubernetesObject::ref))
                        .toList());
        SyncState namespace = namespace(desired, reader);
        // A create that lands late may find the name passed on to another model, and is swept from there.
        if (namespace == SyncState.MISSING
                || (namespace == SyncState.FOREIGN && !desired.model().destroying())) {
            ObjectRef binding = ShortForm.trustBinding(desired);
            List<KubernetesObject> found = reader.get(ResourceType.CLUSTER_ROLE_BINDING, "", binding.name()).stream()
                    .toList();
            reader.finish(found);
            return ObservedApplication.withoutNamespace(
                    desired.name(),
                    found.stream()
                            .map(live -> ObservedObject.compare(
                                    desired.owner(), kinds.of(ResourceType.CLUSTER_ROLE_BINDING), null, live))
                            .toList());
        }
        List<KubernetesObject> owned = index.ownedBy(desired.owner()).stream()
                .filter(object -> object.namespace().equals(desired.namespace()))
                .toList();
        Optional<String> password = reader.get(
                        ResourceType.SECRET, desired.namespace(), Names.configSecret(desired.name()))
                .filter(desired.owner()::owns)
                .flatMap(secret -> AgentSecret.password(secret.at("data").fields()));
        boolean onlyObserved = desired.isOnlyObserved(progress.stage());
        var obstacles = new ArrayList<Condition>();
        // A removal that has begun finishes before anything is wanted again.
        List<DesiredObject> wanted = progress.stage().isRemoval()
                ? List.of()
                : renderer.render(desired, password.orElseGet(Passwords::generate), progress.jobs());

        var pods = new PodReader(index, reader, desired);
        List<ObservedObject> compared = compare(desired, wanted, owned, reader, obstacles);
        List<ObservedPod> units = pods.units(compared, owned, onlyObserved);
        List<ObservedObject> objects = compared.stream()
                .map(object -> pods.attach(object, units, onlyObserved))
                .toList();
        var claims = new ClaimReader(index, kinds, reader, desired);
        var references = new ReferenceChecker(reader, desired, objects);
        obstacles.addAll(claims.conflicts(objects));
        obstacles.addAll(references.forbidden());
        return new ObservedApplication(
                desired.name(),
                namespace == SyncState.FOREIGN ? SyncState.MISSING : namespace,
                objects,
                units,
                claims.read(objects, owned, onlyObserved),
                password.map(Passwords::hash).orElse(null),
                references.missing(),
                obstacles,
                wanted.isEmpty() ? List.of() : LegacyObjects.find(reader, desired, objects));
    }

    /** Returns FOREIGN only for another model's namespace. Anyone else's is of no concern. */
    private static SyncState namespace(DesiredApplication desired, ObjectReader reader) {
        Owner model = Owner.of(desired.modelUuid());
        // A namespace that reaches the cache wakes its model and not the applications, so only a usable one is
        // believed.
        Optional<KubernetesObject> namespace = reader.getCached(ResourceType.NAMESPACE, "", desired.namespace())
                .filter(cached -> !reader.isFresh() && model.owns(cached) && !cached.isTerminating())
                .or(() -> reader.cluster().get(ResourceType.NAMESPACE, "", desired.namespace()))
                .filter(found -> Owner.of(found).isPresent());
        return namespace
                .map(found -> !model.owns(found)
                        ? SyncState.FOREIGN
                        : found.isTerminating() ? SyncState.TERMINATING : SyncState.IN_SYNC)
                .orElse(SyncState.MISSING);
    }

    /** Pairs each desired object with the live one, and adds those that the application has and no longer wants. */
    private List<ObservedObject> compare(
            DesiredApplication desired,
            List<DesiredObject> wanted,
            List<KubernetesObject> owned,
            ObjectReader reader,
            List<Condition> obstacles) {
        var objects = new LinkedHashMap<ObjectRef, ObservedObject>();
        for (DesiredObject object : wanted) {
            KubernetesObject manifest = object.manifest();
            ObjectKind kind = kinds.of(ResourceType.of(manifest));
            boolean isUsable = !ObjectMarks.isStated(manifest) || isUsable(desired, kind, manifest, reader, obstacles);
            objects.putIfAbsent(
                    manifest.ref(),
                    ObservedObject.compare(
                            desired.owner(),
                            kind,
                            object,
                            isUsable ? live(desired, manifest, reader).orElse(null) : null));
        }
        var looked = new HashSet<>(objects.keySet());
        Set<ObjectRef> shortForm = ShortForm.identities(desired).stream()
                .map(KubernetesObject::ref)
                .collect(toSet());
        Stream.of(
                        ShortForm.identities(desired).stream(),
                        owned.stream().filter(ObjectMarks::isOriginal),
                        known(desired, reader))
                .flatMap(Function.identity())
                .filter(identity -> !ResourceType.CLAIM.describes(identity.ref()) && looked.add(identity.ref()))
                .flatMap(identity -> live(desired, identity, reader).stream())
                .filter(live ->
                        shortForm.contains(live.ref()) || (desired.owner().owns(live) && ObjectMarks.isOriginal(live)))
                .forEach(live -> objects.put(
                        live.ref(),
                        ObservedObject.compare(desired.owner(), kinds.of(ResourceType.of(live)), null, live)));

        reader.finish(objects.values().stream()
                .filter(object -> object.isDesired() || object.ours().isPresent())
                .flatMap(object -> Stream.ofNullable(object.live()))
                .toList());
        return objects.values().stream()
                .sorted(comparing(object -> object.kind().order()))
                .toList();
    }

    /** Returns the objects that were last seen or specified. A kind that is no longer watched is found only by these. */
    private Stream<KubernetesObject> known(DesiredApplication desired, ObjectReader reader) {
        Stream<KubernetesObject> seen = reader.versions().stream()
                .map(version -> KubernetesObject.named(version.apiVersion(), version.kind(), version.name()));
        Stream<KubernetesObject> specified = desired.events().lastSpecification().stream()
                .flatMap(specification -> specification.objects().stream())
                .map(object -> new ResourceType(object.apiVersion(), object.kind()).named(object.name()))
                .filter(object -> cache.watches(object.ref()) && isNamespaced(object, reader));
        return Stream.concat(seen, specified.toList().stream());
    }

    /** An object of a kind that is not allowed is not looked for, unless it was made while the kind was. */
    private static boolean isUsable(
            DesiredApplication desired,
            ObjectKind kind,
            KubernetesObject manifest,
            ObjectReader reader,
            List<Condition> obstacles) {
        boolean isStewards = manifest.ref().equals(JobHistory.ref(desired.name()));
        if (!desired.mayState(kind) && !kind.needsTrust() && !isStewards) {
            return reader.knows(manifest.ref()) && isNamespaced(manifest, reader);
        }
        Optional<Boolean> namespaced = reader.cluster().discovery().isNamespaced(ResourceType.of(manifest));
        if (namespaced.isEmpty()) {
            obstacles.add(Reason.KIND_NOT_SERVED
                    .because("the cluster does not serve this kind in " + manifest.apiVersion())
                    .about(manifest.ref())
                    .polled());
        } else if (!namespaced.get()) {
            obstacles.add(Reason.KIND_NOT_ALLOWED
                    .because("its kind is cluster-scoped")
                    .about(manifest.ref()));
        }
        return namespaced.orElse(false);
    }

    private static boolean isNamespaced(KubernetesObject object, ObjectReader reader) {
        return reader.cluster()
                .discovery()
                .isNamespaced(ResourceType.of(object))
                .orElse(false);
    }

    private static Optional<KubernetesObject> live(
            DesiredApplication desired, KubernetesObject identity, ObjectReader reader) {
        ResourceType type = ResourceType.of(identity);
        return reader.cluster()
                .discovery()
                .isNamespaced(type)
                .flatMap(namespaced -> reader.get(type, namespaced ? desired.namespace() : "", identity.name()));
    }
}
