package dev.steward.sandbox.juju;

import java.util.List;
import java.util.Map;

/** The agent or anonymous user that has logged in on a connection, and the facades that it may call. */
record AuthenticatedCaller(String tag) {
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

    /** Returns the facades and versions that the login reply lists. */
    Map<String, List<Integer>> facades() {
        return isAnonymous() ? ANONYMOUS_FACADES : AGENT_FACADES;
    }

    /** Refuses a call if its facade or version does not exist, or if this caller may not use it. Anyone may ping. */
    void checkAccess(JujuFacadeRequest request) {
        String facade = request.facade();
        List<Integer> versions = AGENT_FACADES.getOrDefault(facade, ANONYMOUS_FACADES.getOrDefault(facade, List.of()));
        if (!versions.contains(request.version())) {
            throw JujuFacadeException.notImplemented(request);
        }
        if (!facades().containsKey(facade) && !facade.equals("Pinger")) {
            throw new JujuFacadeException("not supported", facade + " is not offered on this connection");
        }
        if (!tag.startsWith(TAG_PREFIXES.getOrDefault(facade, ""))) {
            throw new JujuFacadeException("unauthorized access", facade + " is for another kind of agent");
        }
    }
}
