package dev.steward.kubernetes;

import static java.util.Comparator.comparing;

import dev.steward.events.value.ModelName;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A copy of selected objects, which lags behind the cluster. A watch can go silent without failing, so each is
 * checked twice in a period, and what one has missed is listed anew within a period.
 */
public final class Mirror implements ClusterView, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Mirror.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(3);
    /** Also between two listings, if a watch ends again and again. */
    private static final Duration TICK = Duration.ofSeconds(1);

    private final Clients clients;
    private final List<Selection> selections;
    private final Duration period;
    private final Map<Selection, Feed<?>> feeds = new ConcurrentHashMap<>();
    private volatile long checkedAt = System.nanoTime();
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
     * @param listed runs after each listing, and at least once a period; if it fails, that is repeated
     * @param failed hears why a listing has to be repeated
     */
    public void start(Consumer<HasMetadata> changed, Runnable listed, Consumer<String> failed) {
        thread = Thread.ofVirtual().name("mirror").start(() -> follow(changed, listed, failed));
    }

    /** False before the first listing, and when a whole period has passed in which listing failed. */
    public boolean isCurrent() {
        return loaded && age().compareTo(period.multipliedBy(2)) < 0;
    }

    /** The time since the watches were last checked or their objects listed, or since this was made. */
    public Duration age() {
        return Duration.ofNanos(System.nanoTime() - checkedAt);
    }

    @Override
    public <T extends HasMetadata> Optional<T> get(Class<T> kind, String name) {
        return byKey(kind, name);
    }

    @Override
    public <T extends HasMetadata> Optional<T> get(Class<T> kind, ModelName namespace, String name) {
        return byKey(kind, namespace + "/" + name);
    }

    /** Unlike {@link #get}, it costs next to nothing. */
    public boolean holds(Class<? extends HasMetadata> kind, ModelName namespace, String name) {
        return shelves(kind).anyMatch(shelf -> shelf.holds(namespace + "/" + name));
    }

    /** Only for pods and claims, and the labels must be an application's. */
    @Override
    public <T extends HasMetadata> List<T> list(Class<T> kind, ModelName namespace, Map<String, String> labels) {
        return about(kind, Shelf.subject(namespace, labels))
                .filter(object -> Labels.areOn(object, labels))
                .toList();
    }

    public Optional<Event> lastWarningAbout(HasMetadata object) {
        return about(Event.class, object.getMetadata().getUid())
                .filter(event -> event.getLastTimestamp() != null && event.getMessage() != null)
                .max(comparing(Event::getLastTimestamp)
                        .thenComparing(event -> event.getMetadata().getName()));
    }

    @Override
    public void close() {
        Optional.ofNullable(thread).ifPresent(Thread::interrupt);
    }

    private <T extends HasMetadata> Optional<T> byKey(Class<T> kind, String key) {
        return shelves(kind)
                .flatMap(shelf -> Stream.ofNullable(shelf.get(key)))
                .map(kind::cast)
                .findFirst();
    }

    private <T extends HasMetadata> Stream<T> about(Class<T> kind, String subject) {
        return shelves(kind).flatMap(shelf -> shelf.about(subject)).map(kind::cast);
    }

    private Stream<Shelf<?>> shelves(Class<?> kind) {
        return feeds.entrySet().stream()
                .filter(feed -> feed.getKey().kind().equals(kind))
                .map(feed -> feed.getValue().shelf);
    }

    private void follow(Consumer<HasMetadata> changed, Runnable listed, Consumer<String> failed) {
        boolean due = true;
        try {
            while (true) {
                try {
                    due |= check(clients.current(), changed);
                    if (due) {
                        listed.run();
                    }
                    due = !due;
                    rest();
                } catch (RuntimeException e) {
                    if (Thread.interrupted()) {
                        return;
                    }
                    LOG.warn("Listing the cluster's objects will be tried again: {}", e.toString());
                    failed.accept(e.toString());
                    due = true;
                    Thread.sleep(AFTER_FAILURE);
                }
            }
        } catch (InterruptedException _) {
            // Closed.
        } finally {
            loaded = false;
            feeds.values().forEach(Feed::close);
        }
    }

    /** Returns whether anything had to be listed anew. */
    private boolean check(KubernetesClient client, Consumer<HasMetadata> changed) {
        boolean anew = false;
        for (Selection selection : selections) {
            Feed<?> earlier = feeds.get(selection);
            if (earlier == null || !earlier.isOpenOn(client) || !earlier.keepsUp()) {
                var next = new Feed<>(client, selection.kind(), selection);
                feeds.put(selection, next);
                anew = true;
                // Only now can whoever is told read the new state. The old one holds what has gone unnoticed.
                try (earlier) {
                    if (loaded) {
                        next.succeed(earlier, changed);
                    }
                }
            }
        }
        checkedAt = System.nanoTime();
        if (!loaded) {
            loaded = true;
            feeds.values().forEach(feed -> feed.succeed(null, changed));
        }
        return anew;
    }

    /** A watch that has ended cuts it short, and so do new credentials. */
    private void rest() throws InterruptedException {
        long end = System.nanoTime() + period.dividedBy(2).toNanos();
        do {
            TimeUnit.NANOSECONDS.sleep(Math.min(TICK.toNanos(), end - System.nanoTime()));
        } while (end - System.nanoTime() > 0
                && feeds.values().stream().allMatch(feed -> feed.isOpenOn(clients.current())));
    }
}
