package dev.steward.sandbox.juju;

import tools.jackson.databind.JsonNode;

/** One call of a facade's method. Fields that the frame leaves out are empty or zero. */
record JujuFacadeRequest(long number, String facade, int version, String objectId, String method, JsonNode params) {
    static JujuFacadeRequest of(JsonNode frame) {
        return new JujuFacadeRequest(
                frame.path("request-id").asLong(0),
                frame.path("type").asString(""),
                frame.path("version").asInt(0),
                frame.path("id").asString(""),
                frame.path("request").asString(""),
                frame.path("params"));
    }
}
