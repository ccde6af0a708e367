package dev.steward.undertaker.cluster;

import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.Mirror;
import dev.steward.kubernetes.Selection;
import dev.steward.runtime.loop.Worker;
import dev.steward.runtime.loop.Workers;
import dev.steward.runtime.work.WakeBuffer;
import dev.steward.runtime.work.WorkKey;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Wakes a model whenever something that the provisioner makes outside a namespace comes, changes or goes. */
@Component
public class Watches implements AutoCloseable {
    private static final Duration RELIST_PERIOD = Duration.ofMinutes(5);

    private final Mirror mirror;
    private final WakeBuffer wakes;
    private final Worker worker;

    Watches(Kubernetes kubernetes, WakeBuffer wakes, Workers workers) {
        this.mirror = kubernetes.mirror(
                List.of(
                        Selection.managed(Namespace.class),
                        Selection.managed(ClusterRole.class),
                        Selection.managed(ClusterRoleBinding.class)),
                RELIST_PERIOD);
        this.wakes = wakes;
        this.worker = workers.add("cluster-watches");
    }

    @EventListener(ApplicationStartedEvent.class)
    void start() {
        mirror.start(this::wake, worker::running, worker::failed);
    }

    /** If it says so, the model is woken when that changes. */
    public boolean showNoNamespace(ModelUuid model, ModelName name) {
        return mirror.isCurrent() && mirror.namespace(name, model).isEmpty();
    }

    public boolean showActiveNamespace(ModelUuid model, ModelName name) {
        return mirror.isCurrent()
                && mirror.namespace(name, model)
                        .filter(it -> !it.isMarkedForDeletion())
                        .isPresent();
    }

    @Override
    public void close() {
        mirror.close();
    }

    private void wake(HasMetadata object) {
        Labels.model(object).map(WorkKey::of).ifPresent(wakes::offer);
    }
}
