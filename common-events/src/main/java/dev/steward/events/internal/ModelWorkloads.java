package dev.steward.events.internal;

import dev.steward.events.SafeText;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.JsonEnum;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The provisioner's message to the other services. It describes a model's namespace and applications.
 *
 * @param namespace Whether the model has its namespace.
 * @param applications The applications with units that the model has now. Each is an agent.
 * @param agentless The applications that have only objects, and so no agent.
 * @param drained The applications are gone, and the provisioner will create nothing more in the model.
 * @param obeyedEpoch The lock epoch that the provisioner has obeyed.
 * @param name The name of the namespace that the provisioner keeps for the model. It is absent until that is settled.
 */
public record ModelWorkloads(
        long sequence,
        ModelUuid modelUuid,
        Namespace namespace,
        String message,
        List<ApplicationName> applications,
        List<ApplicationName> agentless,
        boolean drained,
        long obeyedEpoch,
        @Nullable ModelName name)
        implements InterServiceMessage {
    public enum Namespace implements JsonEnum {
        PENDING,
        READY,
        CONFLICT
    }

    public ModelWorkloads {
        message = SafeText.reportable(message);
        applications = ImmutableCopy.list(applications);
        agentless = ImmutableCopy.list(agentless);
    }

    public List<ApplicationName> allApplications() {
        return Stream.concat(applications.stream(), agentless.stream()).sorted().toList();
    }

    @Override
    public ModelWorkloads withSequence(long sequence) {
        return new ModelWorkloads(
                sequence, modelUuid, namespace, message, applications, agentless, drained, obeyedEpoch, name);
    }
}
