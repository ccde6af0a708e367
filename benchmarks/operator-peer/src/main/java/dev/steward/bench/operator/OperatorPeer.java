package dev.steward.bench.operator;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.Workflow;
import io.javaoperatorsdk.operator.api.reconciler.dependent.Dependent;

/** As in Steward, the StatefulSet comes after all that its pods need, and a status says when they are ready. */
@Workflow(
        dependents = {
            @Dependent(name = "account", type = Parts.Account.class),
            @Dependent(name = "role", type = Parts.Rights.class),
            @Dependent(name = "binding", type = Parts.Binding.class),
            @Dependent(name = "secret", type = Parts.Config.class),
            @Dependent(name = "headless", type = Parts.Headless.class),
            @Dependent(name = "service", type = Parts.Front.class),
            @Dependent(
                    type = Parts.Workload.class,
                    dependsOn = {"account", "role", "binding", "secret", "headless", "service"})
        })
public final class OperatorPeer implements Reconciler<Application> {
    public static void main(String[] args) throws InterruptedException {
        var operator = new Operator();
        operator.register(new OperatorPeer());
        operator.start();
        System.out.println("Caught up and working");
        Thread.currentThread().join();
    }

    @Override
    public UpdateControl<Application> reconcile(Application application, Context<Application> context) {
        boolean active = context.getSecondaryResource(StatefulSet.class)
                .filter(set -> set.getStatus() != null
                        && set.getMetadata()
                                .getGeneration()
                                .equals(set.getStatus().getObservedGeneration())
                        && set.getSpec()
                                .getReplicas()
                                .equals(requireNonNullElse(set.getStatus().getReadyReplicas(), 0)))
                .isPresent();
        var status = new Application.Status(application.getMetadata().getGeneration(), active);
        if (status.equals(application.getStatus())) {
            return UpdateControl.noUpdate();
        }
        var patch = new Application();
        patch.setMetadata(new ObjectMetaBuilder()
                .withName(application.getMetadata().getName())
                .withNamespace(application.getMetadata().getNamespace())
                .build());
        patch.setStatus(status);
        return UpdateControl.patchStatus(patch);
    }
}
