package dev.steward.events.internal;

import dev.steward.events.Text;
import dev.steward.events.check.Copy;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.Keyword;
import dev.steward.events.value.ModelUuid;
import java.util.List;

/**
 * The provisioner's word on a model.
 *
 * @param namespace Whether the model has its namespace.
 * @param applications The applications that the model has now.
 * @param drained The applications are gone, and the provisioner will create nothing more there.
 * @param obeyedEpoch The lock epoch that the provisioner has obeyed.
 */
public record ModelWorkloads(
        long sequence,
        ModelUuid modelUuid,
        Namespace namespace,
        String message,
        List<ApplicationName> applications,
        boolean drained,
        long obeyedEpoch)
        implements PeerState {
    public enum Namespace implements Keyword {
        PENDING,
        READY,
        CONFLICT
    }

    public ModelWorkloads {
        message = Text.reportable(message);
        applications = Copy.list(applications);
    }

    @Override
    public ModelWorkloads withSequence(long sequence) {
        return new ModelWorkloads(sequence, modelUuid, namespace, message, applications, drained, obeyedEpoch);
    }
}
