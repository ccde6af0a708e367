package dev.steward.provisioner.application.observe;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.render.DesiredObject;
import dev.steward.provisioner.application.render.JobHistoryConfigMap;
import dev.steward.provisioner.application.render.ShortFormRenderer;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.KindHandler;
import dev.steward.provisioner.kinds.KindHandlerRegistry;
import dev.steward.provisioner.kinds.ResourceOwnershipMarkers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Pairs each desired object with the live one, and adds those that the application has and no longer wants. */
final class DesiredAndLiveObjectPairing {
    private final KindHandlerRegistry kinds;
    private final CachingKubernetesObjectReader reader;
    private final DesiredApplication desired;
    private final List<Condition> obstacles = new ArrayList<>();

    DesiredAndLiveObjectPairing(
            KindHandlerRegistry kinds, CachingKubernetesObjectReader reader, DesiredApplication desired) {
        this.kinds = kinds;
        this.reader = reader;
        this.desired = desired;
    }

    /**
     * Returns the objects that were last seen or specified. An object of a kind that is
     * no longer watched is found only by these.
     */
    Stream<KubernetesObject> known() {
        Stream<KubernetesObject> seen = reader.versions().stream()
                .map(version -> KubernetesObject.named(version.apiVersion(), version.kind(), version.name()));
        Stream<KubernetesObject> specified = desired.events().lastSpecification().stream()
                .flatMap(specification -> specification.objects().stream())
                .filter(object ->
                        reader.isWatched(object.ref()) && isNamespaced(object).orElse(false));
        return Stream.concat(seen, specified);
    }

    /**
     * Returns the pairs in the order in which they are written.
     *
     * @param labelled the cached objects in the namespace that carry the application's labels
     */
    List<ObservedObject> pair(List<DesiredObject> wanted, List<KubernetesObject> labelled) {
        var objects = new LinkedHashMap<ObjectRef, ObservedObject>();
        wanted.forEach(object -> objects.computeIfAbsent(object.manifest().ref(), _ -> pair(object, labelled)));
        unwanted(labelled, objects.keySet()).forEach(live -> objects.put(live.ref(), pair(live)));
        return finish(objects.values());
    }

    /**
     * Returns what still needs looking after while the model has no namespace. That is the ClusterRoleBinding, and a config
     * Secret that a late create has left in another model's namespace, because a migration waits until that is repointed.
     */
    List<ObservedObject> pairWithoutNamespace(boolean isNameAnotherModels) {
        String binding = ShortFormRenderer.trustBinding(desired).name();
        Stream<KubernetesObject> live = Stream.concat(
                read(ResourceType.CLUSTER_ROLE_BINDING.named(binding)).stream(),
                isNameAnotherModels ? secretToRepoint().stream() : Stream.empty());
        return finish(live.map(this::pair).toList());
    }

    /** Returns a condition for each desired object whose kind is not served or is cluster-scoped. */
    List<Condition> obstacles() {
        return obstacles;
    }

    private Optional<KubernetesObject> secretToRepoint() {
        return Optional.ofNullable(desired.model().controller())
                .flatMap(controller -> read(ResourceType.SECRET.named(ResourceNames.configSecret(desired.name())))
                        .filter(desired.owner()::owns)
                        .filter(secret -> !JujuAgentConfigSecret.pointsAt(
                                secret.at("data").fields(), controller)));
    }

    /** A manifest may name a version that the cluster does not serve. The object is then read in the version that it has. */
    private ObservedObject pair(DesiredObject object, List<KubernetesObject> labelled) {
        KubernetesObject manifest = object.manifest();
        KindHandler kind = kinds.of(ResourceType.of(manifest));
        Optional<KubernetesObject> identity = mayRead(manifest, kind)
                ? Optional.of(manifest)
                : labelled.stream()
                        .filter(cached -> cached.ref().equals(manifest.ref()))
                        .findFirst();
        return ObservedObject.compare(
                desired.owner(), kind, object, identity.flatMap(this::read).orElse(null));
    }

    private ObservedObject pair(KubernetesObject unwanted) {
        return ObservedObject.compare(desired.owner(), kinds.of(ResourceType.of(unwanted)), null, unwanted);
    }

    /** Returns the live objects that are not desired, including others' objects with the short form's names. Claims are never pruned,
     * so they are left out. */
    private List<KubernetesObject> unwanted(List<KubernetesObject> labelled, Set<ObjectRef> wanted) {
        List<KubernetesObject> shortForm = ShortFormRenderer.identities(desired);
        Set<ObjectRef> shortFormRefs =
                shortForm.stream().map(KubernetesObject::ref).collect(toSet());
        var candidates = new LinkedHashMap<ObjectRef, KubernetesObject>();
        Stream.of(shortForm.stream(), labelled.stream().filter(ResourceOwnershipMarkers::isOriginal), known())
                .flatMap(Function.identity())
                .filter(object -> !wanted.contains(object.ref()) && !ResourceType.CLAIM.describes(object.ref()))
                .forEach(object -> candidates.putIfAbsent(object.ref(), object));
        return candidates.values().stream()
                .flatMap(candidate -> read(candidate).stream())
                .filter(live -> shortFormRefs.contains(live.ref())
                        || (desired.owner().owns(live) && ResourceOwnershipMarkers.isOriginal(live)))
                .toList();
    }

    private List<ObservedObject> finish(Collection<ObservedObject> objects) {
        reader.finish(objects.stream()
                .filter(object -> object.isDesired() || object.ours().isPresent())
                .flatMap(object -> Stream.ofNullable(object.live()))
                .toList());
        return objects.stream()
                .sorted(comparing(object -> object.kind().order()))
                .toList();
    }

    /** An object of a kind that is not allowed is not looked for, unless it was made while the kind was. */
    private boolean mayRead(KubernetesObject manifest, KindHandler kind) {
        ObjectRef ref = manifest.ref();
        if (!ResourceOwnershipMarkers.isStated(manifest) || ref.equals(JobHistoryConfigMap.ref(desired.name()))) {
            return true;
        }
        // A Role that is no longer allowed has to be found, so that it can be deleted.
        if (!desired.mayState(kind) && !kind.needsTrust()) {
            return reader.knows(ref) && isNamespaced(manifest).orElse(false);
        }
        Optional<Boolean> namespaced = isNamespaced(manifest);
        if (namespaced.isEmpty()) {
            obstacles.add(Condition.waiting(
                            Reason.KIND_NOT_SERVED, "the cluster does not serve this kind in " + manifest.apiVersion())
                    .about(ref)
                    .polled());
        } else if (!namespaced.get()) {
            obstacles.add(Condition.blocked(Reason.KIND_NOT_ALLOWED, "its kind is cluster-scoped")
                    .about(ref));
        }
        return namespaced.orElse(false);
    }

    private Optional<KubernetesObject> read(KubernetesObject identity) {
        return isNamespaced(identity)
                .flatMap(namespaced ->
                        reader.get(ResourceType.of(identity), namespaced ? desired.namespace() : "", identity.name()));
    }

    /** Returns nothing if the cluster does not serve the object's type. */
    private Optional<Boolean> isNamespaced(KubernetesObject object) {
        return reader.cluster().isNamespaced(ResourceType.of(object));
    }
}
