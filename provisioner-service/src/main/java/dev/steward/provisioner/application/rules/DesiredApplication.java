package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ClusterName;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.provisioner.kinds.KindHandler;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The events about one application and its model, and what the operator allows it.
 *
 * @param namespaceStatus what the model's run has stored about the namespace and its guard rails
 */
public record DesiredApplication(
        ModelUuid modelUuid,
        ApplicationName name,
        DesiredModel model,
        NamespaceStatus namespaceStatus,
        LatestApplicationEvents events,
        OperatorPolicy policy) {
    public ResourceOwner owner() {
        return new ResourceOwner(modelUuid, name);
    }

    /** Returns the name of the model's namespace. The model's {@code created} event must have arrived. */
    public String namespace() {
        return requireNonNull(model.created()).name().value();
    }

    /** Returns null before the first {@code desired}, and when the application or its model is being removed. */
    public @Nullable Specification specification() {
        return model.destroying() ? null : events.specification();
    }

    /** Returns whether the application is {@code statusOnly}. A removal that has begun finishes first. */
    public boolean isOnlyObserved(ApplicationStage stage) {
        return !stage.isRemoval() && specification() != null && events.isStatusOnly();
    }

    /** Returns the name of the model's cluster if Steward does not have that cluster. Nothing may be read or written then. */
    public Optional<ClusterName> unknownCluster() {
        return Optional.ofNullable(model.created())
                .map(ModelCreated::clusterOrDefault)
                .filter(cluster -> !cluster.equals(ClusterName.DEFAULT));
    }

    boolean isPaused() {
        return model.runState().state() == ModelRunState.PAUSED;
    }

    /** Returns whether the model is suspended or retired. */
    public boolean isSuspended() {
        return model.runState().state() == ModelRunState.SUSPENDED;
    }

    /** Returns whether Steward may record Events and annotate pods. */
    public boolean allowsRecording() {
        return !model.isLocked() && !model.released() && !model.destroying() && !isPaused() && !events.isStatusOnly();
    }

    /** Returns whether a migration has to wait for the application's agent. An application has no agent if it has only {@code objects}, or if
     * its removal has deleted its password. */
    public boolean hasAgent(ApplicationState state) {
        ApplicationStatus report = state.report();
        if (report != null && report.passwordHash() != null) {
            return true;
        }
        return !state.progress().stage().isRemoval()
                && events.lastSpecification()
                        .map(specification -> specification.objects().isEmpty())
                        .orElse(true);
    }

    /** Trust lasts through a removal, since departing units may need it. */
    public boolean isTrusted() {
        return events.lastSpecification().filter(Specification::trust).isPresent() && policy.allowsTrust(model);
    }

    /** Returns whether the operator allows this application to state objects of the kind. */
    public boolean mayState(KindHandler kind) {
        return kind.needsTrust() ? policy.allowsTrust(model) : policy.allowsKind(kind.type());
    }
}
