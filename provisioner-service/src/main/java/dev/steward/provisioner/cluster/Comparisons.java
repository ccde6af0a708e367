package dev.steward.provisioner.cluster;

import dev.steward.kubernetes.Kubernetes;
import dev.steward.provisioner.model.Application;
import dev.steward.provisioner.model.Part;
import dev.steward.provisioner.model.Presence;
import dev.steward.runtime.lane.Lanes;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ConcurrentLruCache;

/** Remembers which objects were found as wanted. Making a manifest and comparing it is most of what a round costs. */
final class Comparisons {
    private static final int REMEMBERED = 80_000;

    private record Pair(String uid, String resourceVersion, long desiredVersion) {}

    private final ConcurrentLruCache<Pair, AtomicBoolean> matching =
            new ConcurrentLruCache<>(REMEMBERED, _ -> new AtomicBoolean());
    private final Kubernetes kubernetes;

    Comparisons(Kubernetes kubernetes) {
        this.kubernetes = kubernetes;
    }

    Slot slot(Manifests manifests, Part part, @Nullable HasMetadata live) {
        Application application = manifests.request().application();
        // Only the Secret depends on more than the specification and the object itself.
        AtomicBoolean matches = live == null || part == Part.SECRET || application.specification() == null
                ? new AtomicBoolean()
                : matching.get(new Pair(
                        live.getMetadata().getUid(),
                        live.getMetadata().getResourceVersion(),
                        Lanes.version(application.desired())));
        if (matches.get()) {
            return new Slot(live, live, Presence.CURRENT);
        }
        Slot slot = Slot.of(kubernetes, manifests.labels(), manifests.of(part, live), live);
        matches.set(slot.presence() == Presence.CURRENT);
        return slot;
    }
}
