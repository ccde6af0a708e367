package dev.steward.provisioner.cluster;

import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.Mirror;
import dev.steward.provisioner.model.Hosting;
import dev.steward.provisioner.model.Part;
import dev.steward.provisioner.store.ApplicationRepository;
import dev.steward.provisioner.store.ModelEntity;
import dev.steward.provisioner.store.ModelRepository;
import dev.steward.runtime.loop.Worker;
import dev.steward.runtime.loop.Workers;
import dev.steward.runtime.work.WakeBuffer;
import dev.steward.runtime.work.WorkKey;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.HashMap;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Wakes whatever a changed object belongs to. One watch per kind serves all models. */
@Component
class Watches {
    private final Mirror mirror;
    private final ObservedWatches observed;
    private final ModelRepository models;
    private final ApplicationRepository applications;
    private final WakeBuffer wakes;
    private final Worker worker;
    private boolean starting = true;

    Watches(
            Mirror mirror,
            ObservedWatches observed,
            ModelRepository models,
            ApplicationRepository applications,
            WakeBuffer wakes,
            Workers workers) {
        this.mirror = mirror;
        this.observed = observed;
        this.models = models;
        this.applications = applications;
        this.wakes = wakes;
        this.worker = workers.add("cluster-watches");
    }

    @EventListener(ApplicationStartedEvent.class)
    void start() {
        mirror.start(this::wakeOwner, this::wakeTheUntold, worker::failed);
    }

    private void wakeOwner(HasMetadata object) {
        switch (object) {
            case Namespace _ -> Labels.model(object).map(WorkKey::of).ifPresent(wakes::offer);
            case Event event -> subject(event).ifPresent(this::wakeOwner);
            default ->
                Labels.model(object)
                        .flatMap(model -> Labels.application(object).map(name -> WorkKey.of(model, name.value())))
                        .ifPresent(wakes::offer);
        }
    }

    private Optional<HasMetadata> subject(Event event) {
        ObjectReference subject = event.getInvolvedObject();
        Class<? extends HasMetadata> kind =
                "StatefulSet".equals(subject.getKind()) ? StatefulSet.class : PersistentVolumeClaim.class;
        return mirror.get(kind, new ModelName(event.getMetadata().getNamespace()), subject.getName())
                .map(HasMetadata.class::cast);
    }

    /** No object tells of a changed setting, nor of what has come and gone while nobody watched. */
    private void wakeTheUntold() {
        observed.close();
        var homes = new HashMap<String, ModelName>();
        for (ModelEntity row : models.findAll()) {
            String uuid = row.getId();
            Hosting.wantedBy(row.wanted()).ifPresent(name -> {
                homes.put(uuid, name);
                if (starting || mirror.namespace(name, new ModelUuid(uuid)).isEmpty()) {
                    wakes.offer(new WorkKey(uuid, ""));
                }
            });
        }
        applications.findUnfinished().stream()
                .filter(key -> starting || !isWhole(key, homes.get(key.subject())))
                .forEach(wakes::offer);
        starting = false;
        worker.running();
    }

    private boolean isWhole(WorkKey key, @Nullable ModelName home) {
        var model = new ModelUuid(key.subject());
        var name = new ApplicationName(key.item());
        return home != null
                && Stream.of(Part.values())
                        .filter(part -> part != Part.CLUSTER_ROLE_BINDING)
                        .allMatch(part ->
                                mirror.holds(Manifests.kind(part), home, Manifests.name(part, model, home, name)));
    }
}
