package dev.steward.sandbox;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Decides which of the caller's environment variables a sandbox's services see. */
final class ServiceEnvironment {
    /** Spring and the Kubernetes client read these in any letter case, and with dots or dashes too. */
    private static final Pattern CONNECTION_SETTINGS = Pattern.compile(
            "(STEWARD|SPRING|SERVER|MANAGEMENT|LOGGING|KUBERNETES|KAFKA|FLYWAY|OTEL)[_.-].*"
                    + "|KUBECONFIG|PG[A-Z]+|(HTTPS?|ALL|NO)[_.]PROXY|(JAVA_TOOL|JDK_JAVA|_JAVA)_OPTIONS",
            Pattern.CASE_INSENSITIVE);

    private ServiceEnvironment() {}

    /**
     * Drops the variables that could point a service at a real system. The others stay, because a kubeconfig's
     * credential plugin may need them.
     */
    static Map<String, String> inheritedFrom(Map<String, String> caller) {
        var inherited = new HashMap<>(caller);
        inherited.keySet().removeIf(CONNECTION_SETTINGS.asMatchPredicate());
        return inherited;
    }
}
