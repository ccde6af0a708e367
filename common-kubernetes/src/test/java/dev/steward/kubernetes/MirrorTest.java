package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.sandbox.server.SharedServers;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MirrorTest extends InOwnNamespace {
    private final Config config =
            Config.fromKubeconfig(SharedServers.cluster().kubeconfig().toFile());
    private final List<Selection> selections = List.of(Selection.within(namespace, ConfigMap.class));
    private ConfigMap settings;

    @BeforeEach
    void createObject() {
        settings = others.resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withName("settings")
                        .withNamespace(namespace.value())
                        .endMetadata()
                        .build())
                .create();
    }

    @Test
    void theNextListingTellsOfWhatWentWhileTheWatchWasSilent() throws Exception {
        var proceed = new Semaphore(0);
        var listings = new AtomicInteger();
        var toldOfLoss = new AtomicBoolean();
        try (var silence = new SilentWatches(config);
                ClusterClient deaf = ClusterClient.of(silence.config());
                ClusterClient hearing = ClusterClient.of(config);
                Mirror mirror = deaf.mirror(selections, Duration.ofMillis(10));
                Mirror witness = hearing.mirror(selections, Duration.ofHours(1))) {
            witness.start(_ -> {}, () -> {}, _ -> {});
            mirror.start(
                    object -> toldOfLoss.compareAndSet(
                            false,
                            object.getMetadata()
                                            .getUid()
                                            .equals(settings.getMetadata().getUid())
                                    && !holdsObject(mirror)),
                    () -> {
                        listings.incrementAndGet();
                        proceed.acquireUninterruptibly();
                    },
                    _ -> {});
            await().until(() -> listings.get() == 1 && holdsObject(witness));
            assertThat(witness.isCurrent()).isTrue();

            others.resource(settings).delete();
            await().until(() -> !holdsObject(witness) && !mirror.isCurrent());
            assertThat(holdsObject(mirror)).isTrue();
            proceed.release(Integer.MAX_VALUE);

            await().untilTrue(toldOfLoss);
        }
    }

    @Test
    void aWatchThatKeepsUpIsKeptAndASilentOneIsNot() throws Exception {
        try (var silence = new SilentWatches(config);
                var deaf = new KubernetesClientBuilder()
                        .withConfig(silence.config())
                        .build();
                var silent = new Feed<>(deaf, ConfigMap.class, selections.getFirst());
                var live = new Feed<>(others, ConfigMap.class, selections.getFirst())) {
            others.resource(settings).delete();
            assertThat(silent.keepsUp()).isTrue();
            assertThat(live.keepsUp()).isTrue();

            others.resource(settings.edit()
                            .editMetadata()
                            .withResourceVersion(null)
                            .withName("later")
                            .endMetadata()
                            .build())
                    .create();

            await().until(() -> live.shelf.holds(namespace + "/later"));
            assertThat(silent.keepsUp()).isFalse();
            await().until(live::keepsUp);
        }
    }

    @Test
    void aListingThatFailsIsToldOfAndLeavesTheMirrorUnusable() {
        var causes = new LinkedBlockingQueue<String>();
        Config stranger = new ConfigBuilder(Config.empty())
                .withMasterUrl(config.getMasterUrl())
                .withTrustCerts(true)
                .withOauthToken("wrong")
                .build();
        try (ClusterClient refused = ClusterClient.of(stranger);
                Mirror mirror = refused.mirror(selections, Duration.ofHours(1))) {
            mirror.start(_ -> {}, () -> {}, causes::add);

            await().untilAsserted(() -> assertThat(causes.peek()).contains("Unauthorized"));
            assertThat(mirror.isCurrent()).isFalse();
        }
    }

    private boolean holdsObject(Mirror mirror) {
        return mirror.get(ConfigMap.class, namespace, "settings").isPresent();
    }
}
