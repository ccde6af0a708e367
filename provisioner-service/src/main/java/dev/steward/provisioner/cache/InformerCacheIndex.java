package dev.steward.provisioner.cache;

import static java.util.Comparator.comparing;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.provisioner.kinds.PodSummary;
import dev.steward.provisioner.kinds.StatefulSetOrdinals;
import dev.steward.provisioner.kinds.VolumeClaimTemplate;
import dev.steward.provisioner.model.rules.GuardRailMarkers;
import dev.steward.provisioner.model.rules.NetworkPolicyRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Finds cached objects by what they belong to. Each lookup costs only as much as its result. */
@Component
public class InformerCacheIndex {
    private final ClusterCache cache;

    public InformerCacheIndex(ClusterCache cache) {
        this.cache = cache;
    }

    /** Returns the keys under which the cache files an object. */
    public static List<String> keysOf(KubernetesObject object) {
        ObjectRef ref = object.ref();
        if (ResourceType.EVENT.describes(ref)) {
            return List.of(warningKey(object.at("involvedObject").text("uid").orElse("")));
        }
        var keys = new ArrayList<String>();
        ResourceOwner.of(object)
                .filter(owner -> owner.application() != null)
                .ifPresent(owner -> keys.add(ownerKey(owner)));
        if (ResourceType.POD.describes(ref)) {
            PodSummary.workloadOf(object).ifPresent(workload -> keys.add(podKey(object.namespace(), workload)));
        } else if (ResourceType.CLAIM.describes(ref)) {
            VolumeClaimTemplate.keysOfClaim(ref.name()).forEach(key -> keys.add(claimKey(object.namespace(), key)));
        } else if (ResourceType.CLUSTER_ROLE_BINDING.describes(ref)) {
            object.at()
                    .each("subjects")
                    .findFirst()
                    .ifPresent(subject -> keys.add(trustKey(
                            subject.text("namespace").orElse(""),
                            subject.text("name").orElse(""))));
        } else if (NetworkPolicyRules.isExposed(object)) {
            keys.add(exposedKey(object.namespace()));
        } else if (GuardRailMarkers.isGuardRail(object)) {
            keys.add(guardRailKey(object.namespace()));
            GuardRailMarkers.sourceOf(object).ifPresent(source -> keys.add(copyKey(source)));
        }
        return List.copyOf(keys);
    }

    /** Returns all that carries the application's labels, in any namespace. */
    public List<KubernetesObject> ownedBy(ResourceOwner application) {
        return cache.indexed(ownerKey(application));
    }

    public List<KubernetesObject> guardRailsIn(String namespace) {
        return cache.indexed(guardRailKey(namespace));
    }

    /** Returns anyone's Services that take traffic from outside the cluster. */
    public List<KubernetesObject> exposedServicesIn(String namespace) {
        return cache.indexed(exposedKey(namespace));
    }

    List<KubernetesObject> copiesOf(KubernetesObject secret) {
        return cache.indexed(copyKey(GuardRailMarkers.sourceId(secret.namespace(), secret.name())));
    }

    /** Returns the bindings by which any model trusts this service account. */
    public List<KubernetesObject> trustBindingsOf(KubernetesObject account) {
        return cache.indexed(trustKey(account.namespace(), account.name()));
    }

    public List<KubernetesObject> podsOf(KubernetesObject workload) {
        return cache.indexed(podKey(workload.namespace(), workload.ref()));
    }

    /** Returns anyone's claims whose names the template would use. */
    public List<KubernetesObject> claimsOf(String namespace, VolumeClaimTemplate template) {
        return cache.indexed(claimKey(namespace, template.key()));
    }

    /** Returns anyone's StatefulSets whose names a claim of this name has in it, as {@code db} in {@code data-db-0}. */
    public Stream<KubernetesObject> statefulSetsNamedIn(String namespace, String claim) {
        return statefulSetNamesIn(claim).flatMap(ref -> cache.get(namespace, ref).stream());
    }

    static Stream<ObjectRef> statefulSetNamesIn(String claim) {
        String stem = StatefulSetOrdinals.stem(claim);
        return IntStream.range(0, stem.length())
                .filter(i -> stem.charAt(i) == '-')
                .mapToObj(i -> ResourceType.STATEFUL_SET.ref(stem.substring(i + 1)));
    }

    public Optional<KubernetesObject> lastWarningAbout(KubernetesObject object) {
        return cache.indexed(warningKey(object.uid())).stream()
                .filter(event -> event.at().has("lastTimestamp") && event.at().has("message"))
                .max(comparing((KubernetesObject event) ->
                                event.at().text("lastTimestamp").orElseThrow())
                        .thenComparing(KubernetesObject::name));
    }

    private static String ownerKey(ResourceOwner owner) {
        return "owner/" + owner;
    }

    private static String podKey(String namespace, ObjectRef workload) {
        return String.join("/", "pods", namespace, workload.group(), workload.kind(), workload.name());
    }

    private static String trustKey(String namespace, String account) {
        return "trust/" + namespace + "/" + account;
    }

    private static String claimKey(String namespace, String key) {
        return "claims/" + namespace + "/" + key;
    }

    private static String guardRailKey(String namespace) {
        return "guard-rails/" + namespace;
    }

    private static String exposedKey(String namespace) {
        return "exposed/" + namespace;
    }

    private static String copyKey(String source) {
        return "copies/" + source;
    }

    private static String warningKey(String uid) {
        return "warnings/" + uid;
    }
}
