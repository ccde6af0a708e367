package dev.steward.kubernetes;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Caches the watched objects. It may lag behind the writes of others, but never behind what this process wrote through
 * a {@link #writer}. Each kind has its own informer, so a kind that cannot be watched holds up no other.
 */
public final class ResourceCache implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ResourceCache.class);
    private static final Duration RETRY_DELAY = Duration.ofSeconds(3);
    private static final Duration OTHER_KINDS_LIMIT = Duration.ofSeconds(4);

    /**
     * The callbacks of the cache.
     *
     * @param changed is called when an object is added, changed or deleted, and must not block
     * @param resync runs after the first listings and after each later one, because an object may have come and gone
     *     while nothing was watching; it is retried if it fails
     * @param failed is told why a listing or a resync has to be retried
     */
    public record Listener(Consumer<KubernetesObject> changed, Runnable resync, Consumer<String> failed) {}

    private final GenericResourceClient resources;
    private final KubernetesCallLimiter calls;
    private final Duration period;
    private final Function<KubernetesObject, List<String>> indexer;
    private final List<InformerWatchdog> informers = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Semaphore listings = new Semaphore(0);
    private volatile Listener listener = new Listener(_ -> {}, () -> {}, _ -> {});
    private volatile Consumer<KubernetesObject> writeListener = _ -> {};
    private boolean started;

    ResourceCache(
            GenericResourceClient resources,
            KubernetesCallLimiter calls,
            Duration period,
            Function<KubernetesObject, List<String>> indexer) {
        this.resources = resources;
        this.calls = calls;
        this.period = period;
        this.indexer = indexer;
    }

    /** Adds an informer, before or after the start. */
    public synchronized void watch(InformerSelector scope) {
        var store = new InformerStore(
                scope.transform(), indexer, object -> listener.changed().accept(object));
        var informer = new InformerWatchdog(resources, calls, scope, store, period, System::nanoTime);
        informers.add(informer);
        if (started) {
            launch(informer);
        }
    }

    /** Starts the informers and returns at once. They keep trying while the cluster is unreachable. */
    public synchronized void start(Listener next) {
        listener = next;
        started = true;
        informers.forEach(this::launch);
        threads.execute(this::resyncRepeatedly);
    }

    /** Tells of each object that a {@link #writer} has created or changed, which the listener is not told of. It must not block. */
    public void onOwnWrite(Consumer<KubernetesObject> next) {
        writeListener = next;
    }

    /** Returns a writer whose results can be read from this cache at once. */
    public GuardedWriter writer(ResourceOwner owner, Runnable guard) {
        return new GuardedWriter(resources, calls, owner, guard, this);
    }

    /** Returns whether every informer has listed its objects, and has been checked within the last two periods. */
    public boolean isCurrent() {
        return informers.stream().allMatch(InformerWatchdog::isCurrent);
    }

    /** Returns whether the last attempt of every informer succeeded. */
    public boolean isHealthy() {
        return informers.stream().allMatch(informer -> informer.failure().isEmpty());
    }

    public boolean watches(ObjectRef object) {
        return informersOf(object).findAny().isPresent();
    }

    /**
     * Waits for the first listings of the kinds of these objects, so that an object that is not cached does not exist.
     * It waits for other kinds only during their first few seconds, so that a slow kind holds up only the callers that
     * need it.
     *
     * @throws ClusterException if one of their informers keeps failing
     */
    public void awaitCurrent(Collection<ObjectRef> objects) throws InterruptedException {
        for (InformerWatchdog informer : informers) {
            if (objects.stream().anyMatch(informer.scope.type()::describes)) {
                informer.awaitFirstListing();
                if (!informer.isCurrent()) {
                    throw informer.failure().orElseGet(() -> ClusterException.unreachable(null));
                }
            } else {
                informer.awaitFirstListing(OTHER_KINDS_LIMIT);
            }
        }
    }

    /** Returns the longest time since an informer was last checked or listed. */
    public Duration age() {
        return informers.stream()
                .map(InformerWatchdog::age)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }

    /** Returns the cached object. The namespace is empty for a cluster-scoped one. */
    public Optional<KubernetesObject> get(String namespace, ObjectRef object) {
        return informersOf(object)
                .flatMap(informer -> informer.store.find(namespace, object.name()).stream())
                .findFirst();
    }

    /** Returns what {@link #get} would, but of a large object only its name and ownership labels. */
    public Optional<KubernetesObject> getOutline(String namespace, ObjectRef object) {
        return informersOf(object)
                .flatMap(informer -> informer.store.findOutline(namespace, object.name()).stream())
                .findFirst();
    }

    /** Returns the objects of all kinds to which the indexer gave this key. */
    public List<KubernetesObject> indexed(String key) {
        return informers.stream()
                .flatMap(informer -> informer.store.indexed(key))
                .toList();
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    void recordWrite(KubernetesObject result) {
        storesOf(result).forEach(store -> store.recordWrite(result));
        writeListener.accept(result);
    }

    void recordDelete(KubernetesObject deleted) {
        storesOf(deleted).forEach(store -> store.recordDelete(deleted));
    }

    private Stream<InformerStore> storesOf(KubernetesObject object) {
        return informers.stream()
                .filter(informer -> informer.scope.selects(object))
                .map(informer -> informer.store);
    }

    private Stream<InformerWatchdog> informersOf(ObjectRef object) {
        return informers.stream().filter(informer -> informer.scope.type().describes(object));
    }

    private void launch(InformerWatchdog informer) {
        informer.resetAge();
        threads.execute(() -> informer.run(listings::release, listener.failed()));
    }

    private void resyncRepeatedly() {
        try {
            while (true) {
                listings.acquire();
                for (InformerWatchdog informer : informers) {
                    informer.awaitFirstListing();
                }
                listings.drainPermits();
                try {
                    listener.resync().run();
                } catch (RuntimeException e) {
                    LOG.warn("The resync will be tried again: {}", e.toString());
                    listener.failed().accept(e.toString());
                    Thread.sleep(RETRY_DELAY);
                    listings.release();
                }
            }
        } catch (InterruptedException _) {
            // The cache has been closed.
        }
    }
}
