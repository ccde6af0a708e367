package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.sandbox.server.SharedServers;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ResourceCacheTest extends KubernetesNamespaceTestBase {
    private static final Duration NEVER = Duration.ofHours(1);
    private static final ObjectRef SETTINGS = ResourceType.CONFIG_MAP.ref("db");

    private final Config config =
            Config.fromKubeconfig(SharedServers.cluster().kubeconfig().toFile());
    private final BlockingQueue<KubernetesObject> changes = new LinkedBlockingQueue<>();
    private final BlockingQueue<String> failures = new LinkedBlockingQueue<>();
    private final AtomicInteger listings = new AtomicInteger();

    @Test
    void theListenerIsCalledWhenOurObjectsAreCreatedAndDeleted() throws Exception {
        create(settings(Map.of()));
        try (ResourceCache cache = started(kubernetes, NEVER)) {
            await().until(() -> changes.poll() != null);
            assertThat(cache.indexed(namespace.value()))
                    .map(KubernetesObject::ref)
                    .containsExactly(SETTINGS);

            writer.delete(json(live(ConfigMap.class)));

            assertThat(owner.owns(await().until(changes::poll, Objects::nonNull)))
                    .isTrue();
            assertThat(cache.indexed(namespace.value())).isEmpty();
        }
    }

    @Test
    void ownWritesAreReadAtOnceAlthoughTheWatchIsSilent() throws Exception {
        create(service(80));
        try (var silence = new SilentWatchProxy(config);
                ClusterClient silentClient = TestClusterClients.of(silence.config());
                ResourceCache cache = started(silentClient, NEVER)) {
            GuardedWriter own = cache.writer(owner, () -> {});

            KubernetesObject created = own.create(json(settings(Map.of("a", "1"))), MATCHER);
            own.apply(json(settings(Map.of("a", "2"))), cached(cache).orElseThrow(), MATCHER, UnaryOperator.identity());

            assertThat(cache.indexed(namespace.value())).singleElement().satisfies(cached -> {
                assertThat(cached.uid()).isEqualTo(created.uid());
                assertThat(cached.at("data").fields()).isEqualTo(Map.of("a", "2"));
            });
            own.delete(cached(cache).orElseThrow());
            assertThat(cached(cache)).get().matches(KubernetesObject::isTerminating);
        }
    }

    @Test
    @Tag("slow")
    void aWatchThatDoesNotShowOwnWritesIsReplacedLongBeforeItsPeriodEnds() throws Exception {
        try (var silence = new SilentWatchProxy(config);
                ClusterClient silentClient = TestClusterClients.of(silence.config());
                ResourceCache cache = started(silentClient, NEVER)) {
            GuardedWriter own = cache.writer(owner, () -> {});
            await().until(() -> listings.get() == 1);

            own.delete(own.create(json(settings(Map.of())), MATCHER));

            await().atMost(Duration.ofMinutes(1)).until(() -> listings.get() > 1);
            assertThat(cached(cache)).isEmpty();
        }
    }

    @Test
    @Tag("slow")
    void aListingThatTheInformerMakesByItselfIsFollowedByAResync() throws Exception {
        try (ResourceCache cache = started(kubernetes, NEVER)) {
            await().until(() -> listings.get() == 1);
            // The restarted server begins after this write, so it cannot resume the watch.
            create(service(80));

            SharedServers.cluster().restartApiServer();

            await().atMost(Duration.ofMinutes(1)).until(() -> listings.get() > 1);
            assertThat(cache.isCurrent()).isTrue();
        }
    }

    @Test
    void aChangeToAFieldThatIsNotCachedIsNotAnnounced() throws Exception {
        create(settings(Map.of("read", "1", "unread", "1")));
        try (ResourceCache cache = started(kubernetes, NEVER)) {
            await().until(() -> changes.poll() != null);

            writer.patch(json(live(ConfigMap.class)), Map.of("data", Map.of("read", "2")));
            await().until(() -> changes.poll() != null);
            writer.patch(json(live(ConfigMap.class)), Map.of("data", Map.of("unread", "2")));
            writer.patch(json(live(ConfigMap.class)), Map.of("data", Map.of("read", "3")));

            assertThat(await().until(changes::poll, Objects::nonNull).at("data").fields())
                    .isEqualTo(Map.of("read", "3"));
            assertThat(cached(cache).orElseThrow().resourceVersion())
                    .isEqualTo(live(ConfigMap.class).getMetadata().getResourceVersion());
        }
    }

    @Test
    void aSilentWatchIsReplacedAndTheNextListingReportsMissedDeletes() throws Exception {
        create(settings(Map.of()));
        try (var silence = new SilentWatchProxy(config);
                ClusterClient silentClient = TestClusterClients.of(silence.config());
                ResourceCache cache = started(silentClient, Duration.ofMillis(400))) {
            await().until(() -> changes.poll() != null);

            writer.delete(json(live(ConfigMap.class)));

            await().until(() -> changes.poll() != null);
            assertThat(cached(cache)).isEmpty();
            await().until(() -> listings.get() > 1);
        }
    }

    @Test
    void aWatchThatKeepsUpIsKept() throws Exception {
        create(settings(Map.of()));
        Duration period = Duration.ofSeconds(2);
        try (ResourceCache cache = started(kubernetes, period)) {
            var writes = new AtomicInteger();
            var checks = new AtomicInteger();
            var lastAge = new Duration[] {Duration.ZERO};

            // The writes stand in for the bookmarks, which come only each minute.
            await().atMost(period.multipliedBy(10)).until(() -> {
                writer.patch(
                        json(live(ConfigMap.class)), Map.of("data", Map.of("read", "" + writes.incrementAndGet())));
                Duration age = cache.age();
                checks.addAndGet(age.compareTo(lastAge[0]) < 0 ? 1 : 0);
                lastAge[0] = age;
                return checks.get() == 3;
            });

            assertThat(listings).hasValue(1);
            assertThat(cache.isCurrent()).isTrue();
        }
    }

    @Test
    void aFailedListingIsReportedAndNoObjectCountsAsMissing() throws Exception {
        Config stranger = new ConfigBuilder(Config.empty())
                .withMasterUrl(config.getMasterUrl())
                .withTrustCerts(true)
                .withOauthToken("wrong")
                .build();
        try (ClusterClient refused = TestClusterClients.of(stranger);
                ResourceCache cache = started(refused, NEVER)) {
            await().untilAsserted(() -> assertThat(failures.peek()).contains("ConfigMap", "Unauthorized"));

            assertThat(cache.isCurrent()).isFalse();
            assertThatThrownBy(() -> cache.awaitCurrent(List.of(SETTINGS))).hasMessageContaining("Unauthorized");
        }
    }

    @Test
    void aKindThatCannotBeWatchedHoldsUpNoOther() throws Exception {
        create(settings(Map.of()));
        try (ResourceCache cache = started(kubernetes, NEVER)) {
            cache.watch(InformerSelector.managed(new ResourceType("example.com/v1", "Absent")));

            cache.awaitCurrent(List.of(SETTINGS));

            assertThat(cached(cache)).isPresent();
            assertThat(cache.isHealthy()).isFalse();
        }
    }

    private ResourceCache started(ClusterClient client, Duration period) throws InterruptedException {
        ResourceCache cache = client.cache(period, object -> List.of(object.namespace()));
        cache.watch(new InformerSelector(
                ResourceType.CONFIG_MAP, labels, Map.of(), object -> object.without("data", "unread")));
        cache.start(new ResourceCache.Listener(changes::add, listings::incrementAndGet, failures::add));
        cache.awaitCurrent(List.of());
        return cache;
    }

    private Optional<KubernetesObject> cached(ResourceCache cache) {
        return cache.get(namespace.value(), SETTINGS);
    }
}
