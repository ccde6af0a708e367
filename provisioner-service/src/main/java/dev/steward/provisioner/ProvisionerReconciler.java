package dev.steward.provisioner;

import dev.steward.events.Topic;
import dev.steward.provisioner.application.ApplicationReconciler;
import dev.steward.provisioner.model.ModelReconciler;
import dev.steward.runtime.work.Lease;
import dev.steward.runtime.work.Outcome;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import java.util.Set;
import org.springframework.stereotype.Component;

/** A model's key looks after its namespace, and each application has a key of its own. */
@Component
class ProvisionerReconciler implements Reconciler {
    private final ModelReconciler model;
    private final ApplicationReconciler application;

    ProvisionerReconciler(ModelReconciler model, ApplicationReconciler application) {
        this.model = model;
        this.application = application;
    }

    @Override
    public Set<Topic> publishes() {
        return Set.of(Topic.APPLICATION_REPORTS, Topic.WORKLOADS);
    }

    @Override
    public Outcome reconcile(WorkKey key, Lease lease) throws InterruptedException {
        return key.isSubject() ? model.reconcile(key, lease) : application.reconcile(key, lease);
    }
}
