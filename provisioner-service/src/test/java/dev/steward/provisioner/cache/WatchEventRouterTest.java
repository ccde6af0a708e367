package dev.steward.provisioner.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.provisioner.model.rules.NetworkPolicyRules;
import dev.steward.runtime.work.WorkKey;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WatchEventRouterTest {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");

    private final ClusterCache emptyCache = (ClusterCache) Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {ClusterCache.class}, (_, _, _) -> Optional.empty());
    private final List<WorkKey> woken = new ArrayList<>();
    private final WatchEventRouter router = new WatchEventRouter(emptyCache, null, null, woken::add);

    @Test
    void aServiceWakesItsModelOnlyWhileItsPolicyDoesNotFollowIt() {
        var cached = new HashMap<ObjectRef, KubernetesObject>();
        var cache = (ClusterCache) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ClusterCache.class},
                (_, _, arguments) -> Optional.ofNullable(cached.get((ObjectRef) arguments[1])));
        var routing = new WatchEventRouter(cache, null, null, woken::add);
        KubernetesObject service = ResourceType.SERVICE
                .named("web")
                .with(
                        Map.of("type", "NodePort", "selector", Map.of("a", "b"), "ports", List.of(Map.of("port", 80))),
                        "spec");
        KubernetesObject isolation = ResourceType.NETWORK_POLICY
                .named(NetworkPolicyRules.ISOLATION)
                .with(StewardLabels.of(MODEL), "metadata", "labels");
        KubernetesObject policy = ResourceType.NETWORK_POLICY
                .named(NetworkPolicyRules.exposureName("web"))
                .with(NetworkPolicyRules.exposure(service), "spec");
        var wakes = new ArrayList<Integer>();

        for (KubernetesObject added : List.of(service, isolation, policy)) {
            cached.put(added.ref(), added);
            routing.wakeOwner(service);
            wakes.add(woken.size());
        }
        cached.remove(service.ref());
        routing.wakeOwner(service);

        assertThat(wakes).containsExactly(0, 1, 1);
        assertThat(woken).containsExactly(WorkKey.of(MODEL), WorkKey.of(MODEL));
    }

    @Test
    void aStatusOnlyApplicationLearnsOfItsStatefulSetsDeletionAfterThatOfItsNamespace() {
        router.wakeOwner(ResourceType.NAMESPACE.named("shop").with(StewardLabels.of(MODEL), "metadata", "labels"));

        router.wakeOwner(ResourceType.STATEFUL_SET.named("site").with("shop", "metadata", "namespace"));
        router.wakeOwner(ResourceType.STATEFUL_SET.named("other").with("theirs", "metadata", "namespace"));

        assertThat(woken).containsExactly(WorkKey.of(MODEL), WorkKey.of(MODEL, "site"));
    }
}
