package dev.steward.provisioner.cache;

import dev.steward.kubernetes.InformerSelector;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.KindHandler;
import dev.steward.provisioner.kinds.PodSummary;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Says what is watched for each kind, and how much of it is cached. */
public final class KubernetesWatchScopes {
    /** The provisioner needs these, whichever kinds are allowed. */
    public static final List<ResourceType> ALWAYS = List.of(
            ResourceType.NAMESPACE,
            ResourceType.SERVICE_ACCOUNT,
            ResourceType.ROLE,
            ResourceType.ROLE_BINDING,
            ResourceType.CLUSTER_ROLE_BINDING,
            ResourceType.SECRET,
            ResourceType.RESOURCE_QUOTA,
            ResourceType.LIMIT_RANGE,
            ResourceType.NETWORK_POLICY,
            ResourceType.CONFIG_MAP,
            ResourceType.SERVICE,
            ResourceType.STATEFUL_SET,
            ResourceType.CLAIM,
            ResourceType.POD);

    /** Other parties' objects of these kinds matter too: for {@code statusOnly}, and because claims go by name. */
    private static final Set<ResourceType> ANYONES =
            Set.of(ResourceType.SERVICE, ResourceType.STATEFUL_SET, ResourceType.CLAIM);

    private KubernetesWatchScopes() {}

    public static InformerSelector of(KindHandler kind) {
        ResourceType type = kind.type();
        // The pods of a stated workload have none of Steward's labels.
        if (type.equals(ResourceType.POD)) {
            return InformerSelector.all(type, Map.of()).transforming(PodSummary::of);
        }
        // A quota's usage changes with every pod, and the rules that need it read it from the server.
        if (type.equals(ResourceType.RESOURCE_QUOTA)) {
            return InformerSelector.managed(type).transforming(quota -> quota.without("status", "used"));
        }
        return ANYONES.contains(type)
                ? InformerSelector.all(type, Map.of())
                        .transforming(object -> ResourceOwner.of(object).isPresent()
                                ? kind.cached(object)
                                : CachedForeignObjectTrimmer.reduce(object))
                : InformerSelector.managed(type).transforming(kind::cached);
    }

    /** Returns the watch on the Secrets that models may copy. */
    static InformerSelector secretsIn(String namespace) {
        return InformerSelector.all(ResourceType.SECRET, Map.of("metadata.namespace", namespace))
                .transforming(CachedForeignObjectTrimmer::reduceSecret);
    }

    /** Returns the watches on Warning Events. Events carry no labels, so these include those about anyone's objects. */
    public static Stream<InformerSelector> warnings() {
        return Stream.of(
                        Map.of("type", "Warning", "reason", "FailedCreate"),
                        Map.of("type", "Warning", "involvedObject.kind", ResourceType.CLAIM.kind()))
                .map(fields -> InformerSelector.all(ResourceType.EVENT, fields)
                        .transforming(CachedForeignObjectTrimmer::reduceEvent));
    }
}
