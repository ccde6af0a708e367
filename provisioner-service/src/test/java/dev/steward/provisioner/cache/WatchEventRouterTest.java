package dev.steward.provisioner.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.runtime.work.WorkKey;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WatchEventRouterTest {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");

    private final ClusterCache emptyCache = (ClusterCache) Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {ClusterCache.class}, (_, _, _) -> Optional.empty());
    private final List<WorkKey> woken = new ArrayList<>();
    private final WatchEventRouter router = new WatchEventRouter(emptyCache, null, null, woken::add);

    @Test
    void aStatusOnlyApplicationLearnsOfItsStatefulSetsDeletionAfterThatOfItsNamespace() {
        router.wakeOwner(ResourceType.NAMESPACE.named("shop").with(StewardLabels.of(MODEL), "metadata", "labels"));

        router.wakeOwner(ResourceType.STATEFUL_SET.named("site").with("shop", "metadata", "namespace"));
        router.wakeOwner(ResourceType.STATEFUL_SET.named("other").with("theirs", "metadata", "namespace"));

        assertThat(woken).containsExactly(WorkKey.of(MODEL), WorkKey.of(MODEL, "site"));
    }
}
