package dev.steward.cli.view;

import dev.steward.cli.state.KnownApplication;
import dev.steward.cli.state.KnownController;
import dev.steward.cli.state.KnownModel;
import dev.steward.cli.state.Subject;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Report;
import dev.steward.events.report.Warning;
import dev.steward.events.value.Resource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a person can do. Commands in it hold only names whose syntax Steward has checked, or are quoted for a shell. */
final class Advice {
    private static final int NAMED = 3;

    private Advice() {}

    static List<String> on(Subject subject, @Nullable Report report, List<Blocker> awaited, List<Warning> warnings) {
        KnownModel model = switch (subject) {
            case KnownModel itself -> itself;
            case KnownApplication application -> application.model();
            case KnownController _ -> null;
        };
        String name = model == null ? "" : model.name();
        var advice = new LinkedHashSet<String>();
        if (report != null && report.reason() != null) {
            String reason = report.reason();
            advice.add(StorageAdvice.on(report, name)
                    .orElseGet(() -> forReason(reason, report instanceof ModelStatus, name)));
        }
        if (report instanceof ApplicationStatus application) {
            if ("UnitFailing".equals(report.reason()) && !application.units().isEmpty()) {
                advice.add("`kubectl -n " + name + " logs POD` has the container's output.");
            }
            ObjectAdvice.on(application, name).limit(NAMED).forEach(advice::add);
        }
        warnings.forEach(warning -> advice.add(forWarning(warning.reason(), name)));
        if (subject instanceof KnownModel itself) {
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
                .limit(NAMED)
                .forEach(advice::add);
        if (report instanceof ModelStatus status
                && status.status() == ModelStatus.Status.DESTROYING
                && status.deadline() == null
                && !awaited.isEmpty()) {
            advice.add("To stop waiting, and have what remains listed: `steward destroy " + name
                    + " --force --timeout 5m`.");
        }
        if (subject instanceof KnownModel itself
                && report instanceof ModelStatus status
                && status.status() == ModelStatus.Status.REMOVED
                && status.reason() == null
                && !StorageAdvice.volumesLeft(status).isEmpty()) {
            advice.add("Steward no longer changes the volumes that are left. " + StorageAdvice.erasingByHand(itself));
        }
        advice.remove("");
        return List.copyOf(advice);
    }

    private static String forReason(String reason, boolean ofModel, String model) {
        return switch (reason) {
            case "StorageChoiceNeeded" ->
                "Say what becomes of the data. To keep it: `steward destroy " + model
                        + " --storage release`. To erase it: `steward destroy " + model + " --storage destroy`.";
            case "NameTaken" ->
                ofModel
                        ? "Use another name, or delete that namespace if it is yours. Destroying this model leaves it alone."
                        : "Use another name. Or free this one: take the object out of the application that the message names or, if it names none, delete the object.";
            case "ModelUnknown", "NoSpecification" ->
                "Its definition has not arrived. Apply it, and look at `steward dead-letters list`.";
            case "NoNamespace" ->
                ofModel ? "Check that the provisioner is running." : "See `steward why " + model + "`.";
            case "MigrationLock" ->
                ofModel ? "" : "It goes on by itself after the migration. See `steward why " + model + "`.";
            case "SecretMissing" ->
                "Create it, as with `kubectl -n " + model + " create secret generic NAME --from-literal KEY=VALUE`.";
            case "ConfigMapMissing" ->
                "Add it to the manifests, or create it, as with `kubectl -n " + model
                        + " create configmap NAME --from-file FILE`.";
            case "UnitFailing" -> "Mend the image or the command, and apply again.";
            case "JobFailed" ->
                "A Job runs once for each content. To run it again, fix the cause, change something in its spec, and apply again.";
            case "KindNotServed" ->
                "Correct the apiVersion, or install the kind's CustomResourceDefinition. `kubectl api-resources` lists what the cluster serves.";
            case "KindNotAllowed" ->
                "Leave the object out or, if its kind is namespaced, have Steward's operator add the kind to steward.provisioner.allowed-kinds.";
            case "FieldImmutable" ->
                "Kubernetes cannot change that field. Put it back, or rename the object. Or leave the object out, apply, and add it again.";
            case "Contested" ->
                "Stop the tool that the message names, or make the specification agree with it and apply again. For replicas, set autoscaled.";
            case "TooLarge" -> "Lower the scale, or split the application into several, and apply again.";
            case "Unschedulable" -> "Add a node that fits, or ask for less in resources and constraints.";
            case "PodsRefused" ->
                "Ask for less and apply again, or change the quota or rule that the message names. `kubectl -n " + model
                        + " describe resourcequota,limitrange` shows the limits. Steward goes on by itself once the pods fit.";
            case "UnitsDying" -> "Each dying unit has to send steward.unit.dead, or else its timeout ends the wait.";
            case "TrustNotAllowed", "PrivilegeNotAllowed" ->
                "Do without, or have Steward's operator add this model to the setting that the message names.";
            case "NameReserved", "SecretForbidden", "PodTemplateForbidden", "ObjectForbidden", "CharmFormat" ->
                "Change what the message names, and apply again.";
            case "ClusterUnreachable" -> "Steward goes on by itself once Kubernetes answers.";
            case "ClusterRefused" -> "Mend the right or the field that Kubernetes objects to. Steward keeps trying.";
            case "CredentialInvalid" ->
                "Renew Steward's credential for Kubernetes. It is read again without a restart.";
            case "ControllerUnreachable", "WrongCertificate", "WrongController", "ForbiddenAddress" ->
                "Check the controller's addresses, UUID and CA, and apply it again if they have changed.";
            default -> "";
        };
    }

    private static String forWarning(String reason, String model) {
        return switch (reason) {
            case "ScaleIgnored" -> "Set the replicas in the workload's manifest or in its autoscaler, and apply again.";
            case "VolumeReplaced" ->
                "The data that was on the old volume is not on the new one. If `kubectl get pv` still has the old volume, copy the data from it, and otherwise restore a backup. The warning goes with the next change that you apply.";
            case "ClaimMismatch" ->
                "A claim that was kept from an earlier deployment is used as it is, and deploying again would keep it too. State in the specification what it has."
                        + " Or, to start on an empty volume, give the storage a new name, remove the application and apply again. The old claim stays for you to copy from.";
            case "PasswordReplaced" ->
                "Give the controller the new passwordHash from `steward status " + model
                        + " -o json`, or the application cannot log in. The warning goes with the next change that you apply.";
            case "ForeignChange" ->
                "Steward keeps what others add. To own that change, put it into the specification and apply again. To drop it, undo it with kubectl.";
            case "Repaired" ->
                "Steward puts back what the specification states. To keep that change, put it into the specification and apply again. If a tool keeps making it, stop the tool, or leave the field out of the specification; for replicas, set autoscaled.";
            default -> "";
        };
    }

    private static String forBlocker(Blocker blocker, @Nullable KnownModel model) {
        List<Resource> outside = Optional.ofNullable(model)
                .flatMap(it -> it.latest(ModelResourcesChanged.class))
                .map(ModelResourcesChanged::resources)
                .orElse(List.of());
        if (model != null && outside.contains(new Resource(blocker.kind(), blocker.name()))) {
            return "Once that has gone, say so: `steward remove " + model.name() + " --resource "
                    + quoted(blocker.kind()) + " " + quoted(blocker.name()) + "`.";
        }
        if (blocker.reason().contains("finalizer")) {
            return "A finalizer belongs to another controller, and Steward never strips one. Get that controller to finish, or remove the finalizer with kubectl. The destroy then goes on by itself.";
        }
        return switch (blocker.kind()) {
            case Waits.SERVICE ->
                "If this lasts, check that the " + blocker.name()
                        + " is running, and look at `steward dead-letters list`.";
            case Waits.APPLICATION ->
                model == null ? "" : "See `steward why " + model.name() + "/" + quoted(blocker.name()) + "`.";
            case Waits.AGENT ->
                blocker.reason().startsWith("failed")
                        ? "Mend what the agent reports, and migrate again."
                        : "An agent that runs by itself has to be up to answer.";
            case "Model" -> "Destroy or migrate the hosted model " + blocker.name() + " first.";
            case "Event" -> "Send that event; the destroy was told to wait for it.";
            default -> "";
        };
    }

    static String quoted(String word) {
        return word.matches("\\w[-\\w./:]*")
                ? word
                : "'" + word.replace("'", "'\\''").replace('`', '?') + "'";
    }
}
