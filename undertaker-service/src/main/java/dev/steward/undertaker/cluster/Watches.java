package dev.steward.undertaker.cluster;

import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Labels;
import dev.steward.runtime.work.WakeBuffer;
import dev.steward.runtime.work.WorkKey;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Wakes a model whenever something that the provisioner makes outside a namespace comes, changes or goes. */
@Component
class Watches {
    private final Kubernetes kubernetes;
    private final WakeBuffer wakes;

    Watches(Kubernetes kubernetes, WakeBuffer wakes) {
        this.kubernetes = kubernetes;
        this.wakes = wakes;
    }

    @EventListener(ApplicationStartedEvent.class)
    void start() {
        kubernetes.watch(Namespace.class, this::wake);
        kubernetes.watch(ClusterRole.class, this::wake);
        kubernetes.watch(ClusterRoleBinding.class, this::wake);
    }

    private void wake(HasMetadata object) {
        Labels.model(object).map(WorkKey::of).ifPresent(wakes::offer);
    }
}
