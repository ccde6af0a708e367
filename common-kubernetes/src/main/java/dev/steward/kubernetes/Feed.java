package dev.steward.kubernetes;

import dev.steward.events.value.ModelName;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListMeta;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One list of a selection, kept up to date by a watch from then on. An informer would hide the bookmarks that show it is alive. */
final class Feed<T extends HasMetadata> implements AutoCloseable {
    private static final long PAGE = 500;

    final Shelf<T> shelf;
    private final KubernetesClient client;
    private final FilterWatchListDeletable<T, KubernetesResourceList<T>, ?> selected;
    private final Watch watch;
    private volatile Consumer<HasMetadata> listener = _ -> {};
    private volatile long heard;
    private volatile boolean broken;
    private long mark;

    /** Returns once the objects have been listed. */
    Feed(KubernetesClient client, Class<T> kind, Selection selection) {
        this.client = client;
        this.shelf = new Shelf<>(kind, client.getKubernetesSerialization(), object -> listener.accept(object));
        ModelName namespace = selection.namespace();
        var resources = client.resources(kind);
        this.selected = (namespace == null ? resources.inAnyNamespace() : resources.inNamespace(namespace.value()))
                .withLabels(selection.labels())
                .withFields(selection.fields());
        ListMeta page = load(null);
        while (page.getContinue() != null && !page.getContinue().isEmpty()) {
            page = load(page.getContinue());
        }
        this.heard = Long.parseLong(page.getResourceVersion());
        this.watch = selected.watch(
                new ListOptionsBuilder()
                        .withResourceVersion(page.getResourceVersion())
                        .withAllowWatchBookmarks(true)
                        .build(),
                new Changes());
    }

    /** The listener hears of all that differs between the two, and of each change from now on. */
    void succeed(@Nullable Feed<?> earlier, Consumer<HasMetadata> changed) {
        listener = changed;
        if (earlier != null) {
            earlier.shelf.unlike(shelf).forEach(changed);
        }
        shelf.unlike(earlier == null ? null : earlier.shelf).forEach(changed);
    }

    boolean isOpenOn(KubernetesClient current) {
        return !broken && client.equals(current);
    }

    /**
     * Whether the watch has come as far as the server was at the last call. An idle one does so by the bookmark that comes each minute.
     * A server that is behind the watch has been restored.
     */
    boolean keepsUp() {
        long reached = heard;
        if (reached < mark) {
            return false;
        }
        mark = Long.parseLong(
                selected.list(new ListOptionsBuilder().withLimit(1L).build())
                        .getMetadata()
                        .getResourceVersion());
        return mark >= reached;
    }

    @Override
    public void close() {
        watch.close();
    }

    private ListMeta load(@Nullable String after) {
        var page = selected.list(
                new ListOptionsBuilder().withLimit(PAGE).withContinue(after).build());
        page.getItems().forEach(shelf::put);
        return page.getMetadata();
    }

    private final class Changes implements Watcher<T> {
        @Override
        public void eventReceived(Action action, T object) {
            switch (action) {
                case ADDED, MODIFIED -> shelf.put(object);
                case DELETED -> shelf.remove(object);
                case BOOKMARK, ERROR -> {}
            }
            if (action != Action.ERROR) {
                heard = Long.parseLong(object.getMetadata().getResourceVersion());
            }
        }

        @Override
        public void onClose(WatcherException cause) {
            broken = true;
        }
    }
}
