package dev.steward.provisioner;

import dev.steward.events.Topic;
import dev.steward.provisioner.application.ApplicationReconciler;
import dev.steward.provisioner.model.ModelReconciler;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Passes each key to the reconciler of models or to that of applications. */
@Component
public class ProvisionerReconciler implements Reconciler {
    private final ModelReconciler model;
    private final ApplicationReconciler application;

    public ProvisionerReconciler(ModelReconciler model, ApplicationReconciler application) {
        this.model = model;
        this.application = application;
    }

    @Override
    public Set<Topic> publishes() {
        return Set.of(Topic.APPLICATION_REPORTS, Topic.WORKLOADS);
    }

    @Override
    public ReconcileOutcome reconcile(ReconcileContext context) throws InterruptedException {
        WorkKey key = context.key();
        return key.isSubject() ? model.reconcile(context) : application.reconcile(context);
    }
}
