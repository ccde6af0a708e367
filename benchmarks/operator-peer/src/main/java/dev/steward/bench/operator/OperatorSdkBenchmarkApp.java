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
            @Dependent(name = "account", type = OperatorDependentResources.AccountResource.class),
            @Dependent(name = "role", type = OperatorDependentResources.RoleResource.class),
            @Dependent(name = "binding", type = OperatorDependentResources.RoleBindingResource.class),
            @Dependent(name = "secret", type = OperatorDependentResources.ConfigSecretResource.class),
            @Dependent(name = "headless", type = OperatorDependentResources.HeadlessServiceResource.class),
            @Dependent(name = "service", type = OperatorDependentResources.ServiceResource.class),
            @Dependent(
                    type = OperatorDependentResources.StatefulSetResource.class,
                    dependsOn = {"account", "role", "binding", "secret", "headless", "service"})
        })
public final class OperatorSdkBenchmarkApp implements Reconciler<ApplicationCustomResource> {
    public static void main(String[] args) throws InterruptedException {
        var operator = new Operator();
        operator.register(new OperatorSdkBenchmarkApp());
        operator.start();
        System.out.println("Caught up and working");
        Thread.currentThread().join();
    }

    @Override
    public UpdateControl<ApplicationCustomResource> reconcile(
            ApplicationCustomResource application, Context<ApplicationCustomResource> context) {
        boolean active = context.getSecondaryResource(StatefulSet.class)
                .filter(set -> set.getStatus() != null
                        && set.getMetadata()
                                .getGeneration()
                                .equals(set.getStatus().getObservedGeneration())
                        && set.getSpec()
                                .getReplicas()
                                .equals(requireNonNullElse(set.getStatus().getReadyReplicas(), 0)))
                .isPresent();
        var status =
                new ApplicationCustomResource.Status(application.getMetadata().getGeneration(), active);
        if (status.equals(application.getStatus())) {
            return UpdateControl.noUpdate();
        }
        var patch = new ApplicationCustomResource();
        patch.setMetadata(new ObjectMetaBuilder()
                .withName(application.getMetadata().getName())
                .withNamespace(application.getMetadata().getNamespace())
                .build());
        patch.setStatus(status);
        return UpdateControl.patchStatus(patch);
    }
}
