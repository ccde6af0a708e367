package dev.steward.kubernetes;

import static java.util.Comparator.comparing;

import dev.steward.events.value.ModelName;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A copy of selected objects, which lags behind the cluster. A watch can go silent without failing, so each period
 * everything is listed anew and watched from there.
 */
public final class Mirror implements ClusterView, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Mirror.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(3);

    private final Clients clients;
    private final List<Selection> selections;
    private final Duration period;
    private volatile Listing current = new Listing();
    private volatile long listedAt = System.nanoTime();
    private volatile boolean loaded;
    private volatile @Nullable Thread thread;

    Mirror(Clients clients, List<Selection> selections, Duration period) {
        this.clients = clients;
        this.selections = selections;
        this.period = period;
    }

    /**
     * Returns at once, and keeps trying while the cluster is away.
     *
     * @param changed hears of an object when it comes, changes or goes, at the latest with the next listing; it must not block
     * @param listed runs after each listing; if it fails, the listing is repeated
     * @param failed hears why a listing has to be repeated
     */
    public void start(Consumer<HasMetadata> changed, Runnable listed, Consumer<String> failed) {
        thread = Thread.ofVirtual().name("mirror").start(() -> follow(changed, listed, failed));
    }

    /** False before the first listing, and when a whole period has passed in which listing failed. */
    public boolean isCurrent() {
        return loaded && age().compareTo(period.multipliedBy(2)) < 0;
    }

    /** The time since the last listing, or since this was made. */
    public Duration age() {
        return Duration.ofNanos(System.nanoTime() - listedAt);
    }

    @Override
    public <T extends HasMetadata> Optional<T> get(Class<T> kind, String name) {
        return current.byKey(kind, name);
    }

    @Override
    public <T extends HasMetadata> Optional<T> get(Class<T> kind, ModelName namespace, String name) {
        return current.byKey(kind, namespace + "/" + name);
    }

    /** Unlike {@link #get}, it costs next to nothing. */
    public boolean holds(Class<? extends HasMetadata> kind, ModelName namespace, String name) {
        return current.holds(kind, namespace + "/" + name);
    }

    /** Only for pods and claims, and the labels must be an application's. */
    @Override
    public <T extends HasMetadata> List<T> list(Class<T> kind, ModelName namespace, Map<String, String> labels) {
        return current.about(kind, Shelf.subject(namespace, labels))
                .filter(object -> Labels.areOn(object, labels))
                .toList();
    }

    public Optional<Event> lastWarningAbout(HasMetadata object) {
        return current.about(Event.class, object.getMetadata().getUid())
                .filter(event -> event.getLastTimestamp() != null && event.getMessage() != null)
                .max(comparing(Event::getLastTimestamp)
                        .thenComparing(event -> event.getMetadata().getName()));
    }

    @Override
    public void close() {
        Optional.ofNullable(thread).ifPresent(Thread::interrupt);
    }

    private void follow(Consumer<HasMetadata> changed, Runnable listed, Consumer<String> failed) {
        try {
            while (true) {
                Duration pause = period;
                CountDownLatch newCredentials = clients.replacement();
                try {
                    relist(changed);
                    listed.run();
                } catch (ExecutionException | TimeoutException | RuntimeException e) {
                    LOG.warn("Listing the cluster's objects will be tried again: {}", e.toString());
                    failed.accept(e.toString());
                    pause = AFTER_FAILURE;
                }
                var _ = newCredentials.await(pause.toNanos(), TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException closed) {
            loaded = false;
            current.close();
        }
    }

    private void relist(Consumer<HasMetadata> changed)
            throws InterruptedException, ExecutionException, TimeoutException {
        var next = new Listing();
        Listing unused = next;
        try {
            for (Selection selection : selections) {
                next.load(clients.current(), selection);
            }
            unused = current;
            current = next;
            listedAt = System.nanoTime();
            loaded = true;
            // Only now can whoever is told read the new state. The old one holds what has gone unnoticed.
            next.succeed(unused, changed);
        } finally {
            unused.close();
        }
    }
}
