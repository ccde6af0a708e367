package dev.steward.sandbox.node;

import io.fabric8.kubernetes.api.model.Pod;
import java.util.Optional;

/**
 * Decides how the containers of a simulated pod end. By default they exit with 0 at once. If the pod's restart
 * policy is Always, they keep running.
 */
public final class SimulatedExitCode {
    /** A pod with this annotation overrides the default. The value is an exit code or {@link #NEVER}. */
    public static final String ANNOTATION = "simulated.steward.dev/exit-code";

    public static final String NEVER = "never";

    private static final String NUMBER = "[0-9]{1,3}";

    private SimulatedExitCode() {}

    /** Returns nothing if the containers keep running. */
    static Optional<Integer> of(Pod pod) {
        String byDefault = "Always".equals(pod.getSpec().getRestartPolicy()) ? NEVER : "0";
        return Optional.of(annotation(pod).orElse(byDefault))
                .filter(value -> value.matches(NUMBER))
                .map(Integer::valueOf);
    }

    static Optional<String> problem(Pod pod) {
        return annotation(pod)
                .filter(value -> !value.equals(NEVER) && !value.matches(NUMBER))
                .map(value -> ANNOTATION + " must be an exit code or \"" + NEVER + "\", but is \"" + value + "\"");
    }

    private static Optional<String> annotation(Pod pod) {
        return Optional.ofNullable(pod.getMetadata().getAnnotations().get(ANNOTATION));
    }
}
