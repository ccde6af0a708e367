package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.sandbox.server.SharedServers;
import io.fabric8.kubernetes.api.model.ConfigMap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ApiServerRestartTest extends KubernetesNamespaceTestBase {
    /** A watch fails to come back only now and then, so there are many. */
    private static final int CACHES = 60;

    @Test
    void everyWatchFollowsOthersWritesAgainSoonAfterARestartOfTheApiServer() throws Exception {
        create(settings(Map.of()));
        var caches = new ArrayList<ResourceCache>();
        try {
            for (int i = 0; i < CACHES; i++) {
                ResourceCache cache = kubernetes.cache(Duration.ofHours(1), _ -> List.of());
                caches.add(cache);
                cache.watch(new InformerSelector(ResourceType.CONFIG_MAP, labels, Map.of(), object -> object));
                cache.start(new ResourceCache.Listener(_ -> {}, () -> {}, _ -> {}));
                cache.awaitCurrent(List.of());
            }
            for (String round : List.of("1", "2", "3")) {
                SharedServers.cluster().restartApiServer();
                await().atMost(Duration.ofMinutes(1))
                        .ignoreExceptions()
                        .until(() -> writer.patch(json(live(ConfigMap.class)), Map.of("data", Map.of("round", round)))
                                != null);

                await().atMost(Duration.ofSeconds(25))
                        .untilAsserted(() -> assertThat(caches.stream()
                                        .filter(cache -> cache.get(namespace.value(), ResourceType.CONFIG_MAP.ref("db"))
                                                .orElseThrow()
                                                .at("data")
                                                .is(round, "round"))
                                        .count())
                                .as("round " + round)
                                .isEqualTo(CACHES));
            }
        } finally {
            caches.forEach(ResourceCache::close);
        }
    }
}
