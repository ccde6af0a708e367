package dev.steward.provisioner.cluster;

import dev.steward.events.value.ModelName;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Mirror;
import dev.steward.kubernetes.Selection;
import dev.steward.provisioner.ProvisionerProperties;
import dev.steward.runtime.work.WakeBuffer;
import dev.steward.runtime.work.WorkKey;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.springframework.stereotype.Component;

/**
 * Watches the namespaces that hold {@code statusOnly} applications, whose objects carry no label of Steward's. All such
 * applications of a model share one set of watches, on whichever replicas have run them in the present period.
 */
@Component
public class ObservedWatches implements AutoCloseable {
    private static final List<Class<? extends HasMetadata>> KINDS =
            List.of(StatefulSet.class, Pod.class, PersistentVolumeClaim.class, Service.class);

    private record Watch(Mirror mirror, Set<WorkKey> followers) {}

    private final Map<ModelName, Watch> watches = new HashMap<>();
    private final Kubernetes kubernetes;
    private final WakeBuffer wakes;
    private final Duration relistPeriod;

    ObservedWatches(Kubernetes kubernetes, WakeBuffer wakes, ProvisionerProperties properties) {
        this.kubernetes = kubernetes;
        this.wakes = wakes;
        this.relistPeriod = properties.relistPeriod();
    }

    /** Call it before reading, so that no later change is missed. */
    public synchronized void follow(ModelName namespace, WorkKey application) {
        watches.computeIfAbsent(namespace, _ -> start(namespace, application))
                .followers()
                .add(application);
    }

    /** Ends all watches. Those that are still needed begin again, as their applications are woken. */
    @Override
    public synchronized void close() {
        for (Watch watch : watches.values()) {
            watch.mirror().close();
            watch.followers().forEach(wakes::offer);
        }
        watches.clear();
    }

    private Watch start(ModelName namespace, WorkKey first) {
        Set<WorkKey> followers = new CopyOnWriteArraySet<>(List.of(first));
        Mirror mirror = kubernetes.mirror(
                KINDS.stream().map(kind -> Selection.within(namespace, kind)).toList(), relistPeriod);
        mirror.start(
                object -> followers.stream()
                        .filter(key -> object.getMetadata().getName().contains(key.item()))
                        .forEach(wakes::offer),
                () -> followers.forEach(wakes::offer),
                // The applications read for themselves, and report what they find.
                _ -> {});
        return new Watch(mirror, followers);
    }
}
