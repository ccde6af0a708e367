package dev.steward.updater.controller;

import dev.steward.events.Topic;
import dev.steward.events.value.ControllerUuid;
import dev.steward.runtime.store.EntityReader;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.Reconciler;
import dev.steward.updater.controller.rules.JujuControllerReportPlanner;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Reports a controller whenever an event or its watcher has changed its row. */
@Component
public class JujuControllerReconciler implements Reconciler {
    private final EntityReader<ControllerEntity> rows;

    public JujuControllerReconciler(EntityReader<ControllerEntity> rows) {
        this.rows = rows;
    }

    @Override
    public Set<Topic> publishes() {
        return Set.of(Topic.EXTERNAL_CONTROLLER_REPORTS);
    }

    @Override
    public ReconcileOutcome reconcile(ReconcileContext context) {
        var uuid = new ControllerUuid(context.key().subject());
        ControllerEntity row = rows.find(uuid.value()).orElseThrow();
        return ReconcileOutcome.done()
                .publishing(List.of(JujuControllerReportPlanner.plan(uuid, row.wanted(), row.progress())));
    }
}
