package dev.steward.events.internal;

import dev.steward.events.SafeText;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.report.Warning;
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
 * @param guardRails How the namespace's guard rails stand. It is absent until the provisioner has looked at them.
 * @param runState The pause, suspension or retirement that the provisioner has obeyed. It is absent if there was none.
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
        @Nullable ModelName name,
        @Nullable GuardRailStatus guardRails,
        @Nullable ObeyedRunState runState)
        implements InterServiceMessage {
    public enum Namespace implements JsonEnum {
        PENDING,
        READY,
        CONFLICT
    }

    /**
     * How a model's guard rails stand.
     *
     * @param createdVersion The version of the {@code created} event that the provisioner compared the namespace with.
     * @param reason Why they are not all in force. It is absent if they are.
     * @param warnings These are passed on in the model's report.
     */
    public record GuardRailStatus(
            long createdVersion, @Nullable String reason, String message, List<Warning> warnings) {
        public GuardRailStatus {
            message = SafeText.reportable(message);
            warnings = ImmutableCopy.list(warnings);
        }
    }

    /**
     * The provisioner has read these versions, and every run that began before that has ended.
     *
     * @param stateVersion The version of the {@code state-changed} event, or 0.
     * @param retiredVersion The undertaker's {@link ModelDestroyState#retiredVersion}, or 0.
     * @param stillRunning The applications that have yet to stop, if the model is suspended or retired.
     */
    public record ObeyedRunState(long stateVersion, long retiredVersion, List<ApplicationName> stillRunning) {
        public ObeyedRunState {
            stillRunning = ImmutableCopy.list(stillRunning);
        }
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
                sequence,
                modelUuid,
                namespace,
                message,
                applications,
                agentless,
                drained,
                obeyedEpoch,
                name,
                guardRails,
                runState);
    }
}
