package dev.steward.provisioner.work;

import dev.steward.events.Topic;
import dev.steward.runtime.work.Lease;
import dev.steward.runtime.work.Outcome;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import java.util.Set;
import org.springframework.stereotype.Component;

/** A model's key looks after its namespace, and each application has a key of its own. */
@Component
class ProvisionerReconciler implements Reconciler {
    private final ModelRound model;
    private final ApplicationRound application;

    ProvisionerReconciler(ModelRound model, ApplicationRound application) {
        this.model = model;
        this.application = application;
    }

    @Override
    public Set<Topic> publishes() {
        return Set.of(Topic.APPLICATION_REPORTS, Topic.WORKLOADS);
    }

    @Override
    public Outcome reconcile(WorkKey key, Lease lease) throws InterruptedException {
        return key.isSubject() ? model.run(key, lease) : application.run(key, lease);
    }
}
