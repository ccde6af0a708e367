package dev.steward.cli.view;

import dev.steward.client.readmodel.EventAndReportProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.request.LeftoverVolumeAdvice;
import dev.steward.client.request.ShellQuoting;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Report;
import dev.steward.events.value.Resource;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Suggests what the user can do about a reason or a blocker. Each name in a suggested command either has a
 * syntax that Steward has checked, or is quoted for a shell.
 */
final class TroubleshootingAdvice {
    private static final int MAX_SUGGESTIONS = 3;

    private TroubleshootingAdvice() {}

    static List<String> on(
            EventAndReportProjection subject, @Nullable Report report, List<Blocker> awaited, Instant now) {
        ModelProjection model = subject.enclosingModel().orElse(null);
        String name = model == null ? "" : model.name();
        var advice = new LinkedHashSet<String>();
        if (report != null) {
            Reason.of(report.reason())
                    .ifPresent(reason -> advice.add(
                            reason == Reason.NAME_TAKEN && model != null
                                    ? NameTakenAdvice.on(report, model)
                                    : VolumeClaimAdvice.on(report, reason, name)
                                            .orElseGet(() -> forReason(reason, report instanceof ModelStatus, name))));
        }
        subject.enclosingModel()
                .flatMap(it -> ModelLifecycleAdvice.onHold(it, now))
                .ifPresent(advice::add);
        if (subject instanceof ModelProjection itself) {
            ModelLifecycleAdvice.onDestroy(itself).ifPresent(advice::add);
        }
        if (report instanceof ApplicationStatus application) {
            if (Reason.UNIT_FAILING.matches(report.reason())
                    && !application.units().isEmpty()) {
                advice.add("`kubectl -n " + name + " logs POD` has the container's output.");
            }
            KubectlAdvice.on(application, name).limit(MAX_SUGGESTIONS).forEach(advice::add);
        }
        WarningAdvice.on(subject).forEach(advice::add);
        if (subject instanceof ModelProjection itself) {
            itself.latest(MigrationStatus.class)
                    .filter(migration -> migration.phase().running() && !itself.hasEnded())
                    .ifPresent(migration -> advice.add(
                            "The migration " + migration.migrationId() + " holds the lock until it gets past SUCCESS"
                                    + (migration.phase().succeeded()
                                            ? "."
                                            : ", or is aborted: `steward migrate " + name + " --abort`.")));
        }
        awaited.stream()
                .map(blocker -> forBlocker(blocker, model))
                .filter(sentence -> !sentence.isEmpty())
                .distinct()
                .limit(MAX_SUGGESTIONS)
                .forEach(advice::add);
        if (report instanceof ModelStatus status
                && status.status() == ModelStatus.Status.DESTROYING
                && status.deadline() == null
                && !awaited.isEmpty()) {
            advice.add("To stop waiting, and have what remains listed: `steward destroy " + name
                    + " --force --timeout 5m`.");
        }
        if (subject instanceof ModelProjection itself
                && report instanceof ModelStatus status
                && status.status() == ModelStatus.Status.REMOVED
                && status.reason() == null
                && !LeftoverVolumeAdvice.namesIn(status).isEmpty()) {
            advice.add("Steward no longer changes the volumes that are left. "
                    + LeftoverVolumeAdvice.eraseInstructions(itself));
        }
        advice.remove("");
        return List.copyOf(advice);
    }

    private static String forReason(Reason reason, boolean ofModel, String model) {
        return switch (reason) {
            case STORAGE_CHOICE_NEEDED ->
                "Say what becomes of the data. To keep it: `steward destroy " + model
                        + " --storage release`. To erase it: `steward destroy " + model + " --storage destroy`.";
            case CLUSTER_UNKNOWN ->
                "Steward has only the cluster default, and a model's cluster cannot change. Give this model up with `steward release "
                        + model + "`, and apply it again without cluster.";
            case GUARD_RAILS_PENDING ->
                ofModel
                        ? "No pod starts until the guard rails are in force. If this lasts, check that the provisioner is running, and correct what the message names."
                        : "Its pods start once the model's guard rails are in force. See `steward why " + model + "`.";
            case PAUSING, RESUMING -> "This ends by itself. If it lasts, check that the provisioner is running.";
            case SUSPENDING ->
                "This ends once the pods have gone. If it lasts, `kubectl -n " + model
                        + " get pods` shows those that are left.";
            case NOT_SUSPENDABLE ->
                "Steward cannot stop the pods of the object that the message names. Stop them through that object's own settings, with kubectl.";
            case MODEL_UNKNOWN, NO_SPECIFICATION ->
                "Its definition has not arrived. Apply it, and look at `steward dead-letters list`.";
            case NO_NAMESPACE ->
                ofModel ? "Check that the provisioner is running." : "See `steward why " + model + "`.";
            case MIGRATION_LOCK ->
                ofModel ? "" : "It goes on by itself after the migration. See `steward why " + model + "`.";
            case SECRET_MISSING ->
                ofModel
                        ? "Correct copyFrom and apply again, or have Steward's operator put that Secret into the namespace of steward.provisioner.secret-source."
                        : "Create it, as with `kubectl -n " + model
                                + " create secret generic NAME --from-literal KEY=VALUE`.";
            case CONFIG_MAP_MISSING ->
                "Add it to the manifests, or create it, as with `kubectl -n " + model
                        + " create configmap NAME --from-file FILE`.";
            case UNIT_FAILING -> "Mend the image or the command, and apply again.";
            case JOB_FAILED ->
                "A Job runs once for each content. To run it again, fix the cause, change something in its spec, and apply again.";
            case KIND_NOT_SERVED ->
                "Correct the apiVersion, or install the kind's CustomResourceDefinition. `kubectl api-resources` lists what the cluster serves.";
            case KIND_NOT_ALLOWED ->
                "Leave the object out or, if its kind is namespaced, have Steward's operator add the kind to steward.provisioner.allowed-kinds.";
            case FIELD_IMMUTABLE ->
                "Kubernetes cannot change that field. Put it back, or rename the object. Or leave the object out, apply, and add it again.";
            case CONTESTED ->
                "Stop the tool that the message names, or make the specification agree with it and apply again. For replicas, set autoscaled.";
            case TOO_LARGE -> "Lower the scale, or split the application into several, and apply again.";
            case UNSCHEDULABLE -> "Add a node that fits, or ask for less in resources and constraints.";
            case PODS_REFUSED ->
                "Ask for less and apply again, or change the quota or rule that the message names. `kubectl -n " + model
                        + " describe resourcequota,limitrange` shows the limits. Steward goes on by itself once the pods fit.";
            case UNITS_DYING -> "Each dying unit has to send steward.unit.dead, or else its timeout ends the wait.";
            case TRUST_NOT_ALLOWED, PRIVILEGE_NOT_ALLOWED ->
                "Do without, or have Steward's operator add this model to the setting that the message names.";
            case NAME_RESERVED, SECRET_FORBIDDEN, POD_TEMPLATE_FORBIDDEN, OBJECT_FORBIDDEN, CHARM_FORMAT ->
                "Change what the message names, and apply again.";
            case CLUSTER_UNREACHABLE -> "Steward goes on by itself once Kubernetes answers.";
            case CLUSTER_REFUSED -> "Mend the right or the field that Kubernetes objects to. Steward keeps trying.";
            case CREDENTIAL_INVALID -> "Renew Steward's credential for Kubernetes. It is read again without a restart.";
            case CONTROLLER_UNREACHABLE, WRONG_CERTIFICATE, WRONG_CONTROLLER, FORBIDDEN_ADDRESS ->
                "Check the controller's addresses, UUID and CA, and apply it again if they have changed.";
            default -> "";
        };
    }

    private static String forBlocker(Blocker blocker, @Nullable ModelProjection model) {
        List<Resource> outside = Optional.ofNullable(model)
                .flatMap(it -> it.latest(ModelResourcesChanged.class))
                .map(ModelResourcesChanged::resources)
                .orElse(List.of());
        if (model != null && outside.contains(new Resource(blocker.kind(), blocker.name()))) {
            return "Once that has gone, say so: `steward remove " + model.name() + " --resource "
                    + ShellQuoting.quote(blocker.kind()) + " " + ShellQuoting.quote(blocker.name()) + "`.";
        }
        if (blocker.reason().contains("finalizer")) {
            return "A finalizer belongs to another controller, and Steward never strips one. Get that controller to finish, or remove the finalizer with kubectl. The destroy then goes on by itself.";
        }
        return switch (blocker.kind()) {
            case BlockingReasonCollector.SERVICE ->
                "If this lasts, check that the " + blocker.name()
                        + " is running, and look at `steward dead-letters list`.";
            case BlockingReasonCollector.APPLICATION ->
                model == null
                        ? ""
                        : "See `steward why " + model.name() + "/" + ShellQuoting.quote(blocker.name()) + "`.";
            case BlockingReasonCollector.AGENT ->
                blocker.reason().startsWith("failed")
                        ? "Mend what the agent reports, and migrate again."
                        : "An agent that runs by itself has to be up to answer.";
            case "Model" -> "Destroy or migrate the hosted model " + blocker.name() + " first.";
            case "Event" -> "Send that event; the destroy was told to wait for it.";
            default -> "";
        };
    }
}
