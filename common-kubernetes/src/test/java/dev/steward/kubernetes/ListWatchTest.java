package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.steward.events.spec.KubernetesObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ListWatchTest {
    private static final Duration NEVER = Duration.ofHours(1);

    private final AtomicInteger lists = new AtomicInteger();

    @Test
    void eachObjectOfEachPageIsPassedOnBeforeTheNextHasCome() {
        var firstSeen = new CountDownLatch(1);
        var seen = new ArrayList<KubernetesObject>();
        try (var server = new ScriptedApiServer(call -> {
                    if (call.has("continue=more")) {
                        call.send("{\"items\":[" + pod("c", 1) + "],\"metadata\":{}}");
                    } else if (call.has("limit=")) {
                        call.send("{\"metadata\":{\"continue\":\"more\"},\"items\":[" + pod("a", 1) + ",");
                        firstSeen.await();
                        call.send(pod("b", 1) + "]}");
                    }
                });
                var client = TestClusterClients.of(server.config)) {
            client.forEach(ResourceType.POD, "shop", Map.of(), pod -> {
                seen.add(pod);
                firstSeen.countDown();
            });
        }

        assertThat(seen).map(KubernetesObject::name).containsExactly("a", "b", "c");
        assertThat(seen.getFirst().at("spec").fieldNames("containers")).containsExactly("name");
    }

    @Test
    void aListThatBreaksOffIsNotTakenForComplete() {
        for (String part : List.of("", "{\"metadata\":{},\"items\":[" + pod("a", 1))) {
            try (var server = new ScriptedApiServer(call -> call.send(part));
                    var client = TestClusterClients.of(server.config)) {
                assertThatThrownBy(() -> client.forEach(ResourceType.POD, "", Map.of(), _ -> {}))
                        .hasMessage("Kubernetes does not answer");
            }
        }
    }

    @Test
    void aBurstOfEventsWaitsAtTheServerWhileTheCacheIsBusy() {
        int burst = 400;
        var sent = new AtomicInteger();
        var heard = new AtomicInteger();
        var busy = new CompletableFuture<Void>();
        try (var server = watching(call -> {
                    while (sent.get() < burst) {
                        call.send(
                                "{\"type\":\"ADDED\",\"object\":" + pod("p" + sent.incrementAndGet(), 500_000) + "}\n");
                    }
                    call.hang();
                });
                var client = TestClusterClients.of(server.config);
                var cache = client.cache(NEVER, _ -> List.of())) {
            cache.watch(InformerSelector.all(ResourceType.POD, Map.of()));
            cache.start(new ResourceCache.Listener(
                    _ -> {
                        heard.incrementAndGet();
                        busy.join();
                    },
                    () -> {},
                    _ -> {}));

            var sentBefore = new AtomicInteger();
            await().during(Duration.ofSeconds(1))
                    .until(() -> sentBefore.getAndSet(sent.get()) == sent.get() && heard.get() == 1);
            assertThat(sent).hasValueLessThan(burst / 4);
            busy.complete(null);
            await().atMost(Duration.ofSeconds(50)).until(() -> heard.get() == burst);
        }
    }

    @Test
    void aWatchThatEndsIsResumedAndOneThatHasExpiredLeadsToANewList() {
        var resumed = new AtomicInteger();
        try (var server = watching(call -> {
                    if (call.has("resourceVersion=7&")) {
                        resumed.set(lists.get());
                        call.send("{\"type\":\"ERROR\",\"object\":{\"kind\":\"Status\",\"code\":410}}");
                    } else {
                        call.send("{\"type\":\"BOOKMARK\",\"object\":{\"metadata\":{\"resourceVersion\":\"7\"}}}");
                    }
                });
                var client = TestClusterClients.of(server.config);
                var cache = client.cache(NEVER, _ -> List.of())) {
            var failures = new CopyOnWriteArrayList<String>();
            cache.watch(InformerSelector.all(ResourceType.POD, Map.of()));
            cache.start(new ResourceCache.Listener(_ -> {}, () -> {}, failures::add));

            await().until(() -> lists.get() == 2);
            assertThat(resumed).hasPositiveValue();
            assertThat(failures).isEmpty();
        }
    }

    @Test
    void aKindThatIsSlowToListHoldsUpOnlyThoseWhoNeedIt() throws InterruptedException {
        try (var server = new ScriptedApiServer(call -> {
                    if (call.has("/jobs") || call.has("watch=true")) {
                        call.hang();
                    }
                    call.send(ScriptedApiServer.EMPTY_LIST);
                });
                var client = TestClusterClients.of(server.config);
                var cache = client.cache(NEVER, _ -> List.of())) {
            cache.watch(InformerSelector.managed(ResourceType.JOB));
            cache.watch(InformerSelector.managed(ResourceType.SECRET));
            cache.start(new ResourceCache.Listener(_ -> {}, () -> {}, _ -> {}));

            cache.awaitCurrent(List.of(ResourceType.SECRET.ref("db")));

            assertThat(cache.isHealthy()).as("the slow list is still under way").isTrue();
            assertThat(cache.isCurrent()).isFalse();
        }
    }

    @Test
    void aProcessThatWasFrozenListsAgain() {
        var frozenFor = new AtomicLong();
        var watches = new AtomicInteger();
        try (var server = watching(call -> {
                    call.send("");
                    watches.incrementAndGet();
                    call.hang();
                });
                var clients = ReloadingKubernetesClient.start(server.config, () -> server.config);
                var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            var calls = TestClusterClients.limiter();
            var watchdog = new InformerWatchdog(
                    new GenericResourceClient(clients, new ApiDiscovery(clients, calls)),
                    calls,
                    InformerSelector.managed(ResourceType.SECRET),
                    new InformerStore(UnaryOperator.identity(), _ -> List.of(), _ -> {}),
                    Duration.ofMillis(200),
                    () -> System.nanoTime() + frozenFor.get());
            threads.execute(() -> watchdog.run(() -> {}, _ -> {}));
            try {
                await().during(Duration.ofSeconds(2)).until(() -> watches.get() == 1 && lists.get() == 1);

                await().until(() -> {
                    frozenFor.addAndGet(Duration.ofSeconds(6).toNanos());
                    return watches.get() > 1 && lists.get() > 1;
                });
            } finally {
                threads.shutdownNow();
            }
        }
    }

    /** The server has no objects. It counts the lists, apart from those that only ask for the version. */
    private ScriptedApiServer watching(ScriptedApiServer.Script watch) {
        return new ScriptedApiServer(call -> {
            if (call.has("watch=true")) {
                watch.answer(call);
            } else {
                lists.addAndGet(call.has("limit=1") ? 0 : 1);
                call.send(ScriptedApiServer.EMPTY_LIST);
            }
        });
    }

    private static String pod(String name, int size) {
        return """
                {"metadata":{"name":"%s","resourceVersion":"2"},\
                "spec":{"containers":[{"name":"main","env":[{"name":"A","value":"%s"}]}]}}""".formatted(name, "x".repeat(size));
    }
}
