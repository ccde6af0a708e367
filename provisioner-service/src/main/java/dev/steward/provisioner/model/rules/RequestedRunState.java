package dev.steward.provisioner.model.rules;

import dev.steward.events.internal.ModelWorkloads.ObeyedRunState;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelRunState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a model's applications are to run, and the events that say so. An application that has stopped stores this
 * value, so that its answer to an earlier suspension is never taken for the answer to a later one.
 *
 * @param state a retired model is suspended, and one that is being destroyed runs, whatever its own state is
 * @param stateVersion the version of the model's {@code state-changed} event, or 0
 * @param retiredVersion the version of the {@code dying} event that has retired the model, or 0
 */
public record RequestedRunState(ModelRunState state, long stateVersion, long retiredVersion) {
    public static final RequestedRunState RUNNING = new RequestedRunState(ModelRunState.RUNNING, 0, 0);

    /** This many names fit into the Kafka record beside the model's other lists. */
    private static final int NAMED = 1000;

    /** Returns a text that tells this request from every other one of the model. */
    public String id() {
        return stateVersion + "/" + retiredVersion;
    }

    /** Returns the answer to this request, or null if the model has never been asked for anything but to run. */
    @Nullable
    ObeyedRunState answer(List<String> stillRunning) {
        if (stateVersion == 0 && retiredVersion == 0) {
            return null;
        }
        List<ApplicationName> named = stillRunning.stream()
                .sorted()
                .limit(NAMED)
                .map(ApplicationName::new)
                .toList();
        return new ObeyedRunState(stateVersion, retiredVersion, named);
    }
}
