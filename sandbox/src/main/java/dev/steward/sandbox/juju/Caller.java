package dev.steward.sandbox.juju;

import java.util.List;
import java.util.Map;

/** Who has logged in on a connection. */
record Caller(String tag) {
    private static final Map<String, List<Integer>> AGENT_FACADES = Map.of(
            "CAASOperator", List.of(1),
            "Machiner", List.of(5),
            "NotifyWatcher", List.of(1),
            "Pinger", List.of(1),
            "Uniter", List.of(18, 19));
    private static final Map<String, List<Integer>> ANONYMOUS_FACADES =
            Map.of("CrossController", List.of(1), "NotifyWatcher", List.of(1));

    private static final Map<String, String> TAG_PREFIXES =
            Map.of("CAASOperator", "application-", "Machiner", "machine-", "Uniter", "unit-");

    boolean isAnonymous() {
        return tag.equals("user-jujuanonymous");
    }

    /** The facades, with their versions, that the login reply lists. */
    Map<String, List<Integer>> facades() {
        return isAnonymous() ? ANONYMOUS_FACADES : AGENT_FACADES;
    }

    /** Refuses a call to a facade or version that does not exist or is not for this caller. Anyone may ping. */
    void checkAccess(Request request) {
        String facade = request.facade();
        List<Integer> versions = AGENT_FACADES.getOrDefault(facade, ANONYMOUS_FACADES.getOrDefault(facade, List.of()));
        if (!versions.contains(request.version())) {
            throw Refusal.notImplemented(request);
        }
        if (!facades().containsKey(facade) && !facade.equals("Pinger")) {
            throw new Refusal("not supported", facade + " is not offered on this connection");
        }
        if (!tag.startsWith(TAG_PREFIXES.getOrDefault(facade, ""))) {
            throw new Refusal("unauthorized access", facade + " is for another kind of agent");
        }
    }
}
