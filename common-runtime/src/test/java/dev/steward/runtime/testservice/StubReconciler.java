package dev.steward.runtime.testservice;

import dev.steward.events.Topic;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.beans.factory.annotation.Value;

class StubReconciler implements Reconciler {
    private final StubRepository scales;
    private final StubReconcilerScript script;
    private final String replica;

    StubReconciler(StubRepository scales, StubReconcilerScript script, @Value("${scaler.replica}") String replica) {
        this.scales = scales;
        this.script = script;
        this.replica = replica;
    }

    @Override
    public Set<Topic> publishes() {
        return Set.of(Topic.APPLICATION_REPORTS);
    }

    @Override
    public ReconcileOutcome reconcile(ReconcileContext context) throws InterruptedException {
        WorkKey key = context.key();
        Optional<StubEntity> row = scales.findById(key.toString());
        int scale = row.map(found -> found.wanted).orElse(0);
        ReconcileOutcome usual = row.map(found -> ReconcileOutcome.done()
                        .storing(() -> scales.findById(key.toString()).orElseThrow().reached = scale)
                        .publishing(List.of(StubServiceEventFactory.status(key, found.version, scale))))
                .orElseGet(ReconcileOutcome::done);
        return script.run(key, replica, scale, context, usual);
    }
}
