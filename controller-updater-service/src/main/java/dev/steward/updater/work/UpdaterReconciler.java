package dev.steward.updater.work;

import dev.steward.events.Topic;
import dev.steward.events.value.ControllerUuid;
import dev.steward.runtime.work.Outcome;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import dev.steward.updater.store.ControllerEntity;
import dev.steward.updater.store.ControllerRepository;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Reports a controller whenever an event or its watch has changed what is stored. */
@Component
class UpdaterReconciler implements Reconciler {
    private final ControllerRepository controllers;

    UpdaterReconciler(ControllerRepository controllers) {
        this.controllers = controllers;
    }

    @Override
    public Set<Topic> publishes() {
        return Set.of(Topic.EXTERNAL_CONTROLLER_REPORTS);
    }

    @Override
    public Outcome reconcile(ReconcileContext context) {
        WorkKey key = context.key();
        ControllerEntity row = controllers.findById(key.subject()).orElseThrow();
        return Outcome.done().publishing(List.of(row.wanted().report(new ControllerUuid(row.getId()), row.progress())));
    }
}
