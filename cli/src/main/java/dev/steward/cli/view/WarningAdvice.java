package dev.steward.cli.view;

import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.EventAndReportProjection;
import dev.steward.client.readmodel.JujuControllerProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Warning;
import java.util.List;
import java.util.stream.Stream;

/** Suggests what the user can do about the warnings of a model or an application. */
final class WarningAdvice {
    private WarningAdvice() {}

    /** For a model, this covers its applications' warnings too. */
    static Stream<String> on(EventAndReportProjection subject) {
        return switch (subject) {
            case ModelProjection model ->
                Stream.concat(
                        reasons(model.status().map(ModelStatus::warnings).orElse(List.of()))
                                .map(reason -> forModel(reason, model)),
                        model.applications().stream().flatMap(WarningAdvice::on));
            case ApplicationProjection application ->
                reasons(KubernetesObjectTableBuilder.warningsOf(List.of(application)))
                        .map(reason ->
                                forApplication(reason, application.model().name()));
            case JujuControllerProjection _ -> Stream.empty();
        };
    }

    private static Stream<Reason> reasons(List<Warning> warnings) {
        return warnings.stream().flatMap(warning -> Reason.of(warning.reason()).stream());
    }

    private static String forModel(Reason reason, ModelProjection model) {
        return switch (reason) {
            case SECRET_REPLACED ->
                "Whatever was set up with the old values, such as a database, still expects them. Put them back from a backup, or give it the new ones.";
            case SECRET_MISSING ->
                "The copy stays as it was. Have Steward's operator put the source back, or take the Secret out of the model's secrets and apply again.";
            case REPAIRED ->
                "Steward puts back the guard rails that the model states. To keep that change, put it into the Model and apply again. To work by hand for a while, pause the model.";
            case RESTORE_TOO_LATE, DESTROY_ACCEPTED ->
                model.hasEnded()
                        ? ""
                        : "An accepted destroy is final. To keep the volumes that still exist: `steward destroy "
                                + model.commandName() + " --storage release`.";
            default -> "";
        };
    }

    private static String forApplication(Reason reason, String model) {
        return switch (reason) {
            case SCALE_IGNORED -> "Set the replicas in the workload's manifest or in its autoscaler, and apply again.";
            case VOLUME_REPLACED ->
                "The data that was on the old volume is not on the new one. If `kubectl get pv` still has the old volume, copy the data from it, and otherwise restore a backup. The warning goes with the next change that you apply.";
            case CLAIM_MISMATCH ->
                "A claim that was kept from an earlier deployment is used as it is, and deploying again would keep it too. State in the specification what it has."
                        + " Or, to start on an empty volume, give the storage a new name, remove the application and apply again. The old claim stays for you to copy from.";
            case PASSWORD_REPLACED ->
                "Give the controller the new passwordHash from `steward status " + model
                        + " -o json`, or the application cannot log in. The warning goes with the next change that you apply.";
            case FOREIGN_CHANGE ->
                "Steward keeps what others add. To own that change, put it into the specification and apply again. To drop it, undo it with kubectl.";
            case REPAIRED ->
                "Steward puts back what the specification states. To keep that change, put it into the specification and apply again. If a tool keeps making it, stop the tool, or leave the field out of the specification; for replicas, set autoscaled.";
            default -> "";
        };
    }
}
