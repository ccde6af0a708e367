package dev.steward.juju;

import java.util.Map;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A request to a facade. An empty object id and empty parameters are left out of its frame. */
record Call(String facade, int version, String method, String objectId, Map<String, ?> params) {
    Call(String facade, int version, String method) {
        this(facade, version, method, "", Map.of());
    }

    Call on(String objectId) {
        return new Call(facade, version, method, objectId, params);
    }

    Call with(Map<String, ?> params) {
        return new Call(facade, version, method, objectId, params);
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
