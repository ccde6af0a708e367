package dev.steward.provisioner.cluster;

import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Labels;
import dev.steward.runtime.work.WakeBuffer;
import dev.steward.runtime.work.WorkKey;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Wakes whatever a changed object belongs to. One watch per kind serves all models. */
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
        kubernetes.watch(
                Namespace.class,
                namespace -> Labels.model(namespace).map(WorkKey::of).ifPresent(wakes::offer));
        List.of(
                        StatefulSet.class,
                        Pod.class,
                        PersistentVolumeClaim.class,
                        Service.class,
                        Secret.class,
                        ServiceAccount.class)
                .forEach(kind -> kubernetes.watch(kind, this::wakeApplication));
    }

    private void wakeApplication(HasMetadata object) {
        Labels.model(object)
                .flatMap(model -> Labels.application(object).map(application -> WorkKey.of(model, application.value())))
                .ifPresent(wakes::offer);
    }
}
