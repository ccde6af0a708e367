package dev.steward.juju;

import java.util.Map;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A call to a facade, which is a versioned group of methods in the Juju API. An empty object id and empty parameters
 * are left out of its frame.
 */
record JujuFacadeCall(String facade, int version, String method, String objectId, Map<String, ?> params) {
    JujuFacadeCall(String facade, int version, String method) {
        this(facade, version, method, "", Map.of());
    }

    JujuFacadeCall on(String objectId) {
        return new JujuFacadeCall(facade, version, method, objectId, params);
    }

    JujuFacadeCall with(Map<String, ?> params) {
        return new JujuFacadeCall(facade, version, method, objectId, params);
    }

    String frame(long requestId) {
        ObjectNode frame = JsonMapper.shared()
                .createObjectNode()
                .put("request-id", requestId)
                .put("type", facade)
                .put("version", version)
                .put("request", method);
        if (!objectId.isEmpty()) {
            frame.put("id", objectId);
        }
        if (!params.isEmpty()) {
            frame.set("params", JsonMapper.shared().valueToTree(params));
        }
        return frame.toString();
    }

    /** Leaves out the parameters, which may hold a password. */
    @Override
    public String toString() {
        return facade + "." + method;
    }
}
