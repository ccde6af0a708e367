package dev.steward.runtime.testservice;

import dev.steward.events.Topic;
import dev.steward.runtime.work.Outcome;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.beans.factory.annotation.Value;

class ScaleReconciler implements Reconciler {
    private final ScaleRepository scales;
    private final ScalerScript script;
    private final String replica;

    ScaleReconciler(ScaleRepository scales, ScalerScript script, @Value("${scaler.replica}") String replica) {
        this.scales = scales;
        this.script = script;
        this.replica = replica;
    }

    @Override
    public Set<Topic> publishes() {
        return Set.of(Topic.APPLICATION_REPORTS);
    }

    @Override
    public Outcome reconcile(ReconcileContext context) throws InterruptedException {
        WorkKey key = context.key();
        Optional<ScaleEntity> row = scales.findById(key.toString());
        int scale = row.map(found -> found.wanted).orElse(0);
        Outcome usual = row.map(found -> Outcome.done()
                        .storing(() -> scales.findById(key.toString()).orElseThrow().reached = scale)
                        .publishing(List.of(ScalerMessages.status(key, found.version, scale))))
                .orElseGet(Outcome::done);
        return script.run(key, replica, scale, context, usual);
    }
}
