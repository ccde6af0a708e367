package dev.steward.juju;

import dev.steward.events.value.Address;
import dev.steward.juju.JujuException.Kind;
import tools.jackson.databind.JsonNode;

/** A controller's answer to a call. Juju puts errors both in the frame and inside results, and either kind is thrown. */
record JujuFacadeReply(Address from, JujuFacadeCall call, JsonNode frame) {
    boolean isRedirect() {
        return text(frame, "error-code").equals("redirection required");
    }

    JsonNode response() throws JujuException {
        if (isSet(frame.path("error")) || isSet(frame.path("error-code"))) {
            throw refusal(text(frame, "error"), text(frame, "error-code"));
        }
        return checked(frame.path("response"));
    }

    /** Returns the result of a bulk call that named one entity. */
    JsonNode onlyResult() throws JujuException {
        JsonNode results = field(response(), "results", "Results");
        if (!results.isArray() || results.size() != 1) {
            throw malformed("does not hold exactly one result");
        }
        return checked(results.path(0));
    }

    /** Returns a text field, and throws if it is missing or empty. */
    String required(JsonNode node, String name) throws JujuException {
        String value = text(node, name);
        if (value.isEmpty()) {
            throw malformed("has no " + name);
        }
        return value;
    }

    JujuException malformed(String how) {
        return JujuException.at(from, Kind.PROTOCOL, "the reply to " + call + " " + how);
    }

    /** Returns the field's text, which is empty if the field is absent or is not text. */
    static String text(JsonNode node, String name) {
        return node.path(name).stringValue("");
    }

    private JsonNode checked(JsonNode result) throws JujuException {
        if (!result.isObject()) {
            throw malformed("is not an object");
        }
        JsonNode error = field(result, "error", "Error");
        if (isSet(error)) {
            throw refusal(text(error, "message"), text(error, "code"));
        }
        return result;
    }

    /** Returns whether there is an error, even one of an unexpected shape. */
    private static boolean isSet(JsonNode error) {
        return !error.isMissingNode() && !error.isNull() && !"".equals(error.stringValue(null));
    }

    /** Uniter's Refresh capitalises the keys that every other call writes in lower case. */
    private static JsonNode field(JsonNode node, String name, String capitalised) {
        return node.has(name) ? node.path(name) : node.path(capitalised);
    }

    private JujuException refusal(String message, String code) {
        Kind kind = switch (code) {
            case "try again" -> Kind.TRY_AGAIN;
            case "unauthorized access" -> Kind.UNAUTHORIZED;
            case "not supported", "not implemented" -> Kind.NOT_SUPPORTED;
            default -> Kind.REFUSED;
        };
        return JujuException.at(
                from,
                kind,
                call + " failed" + (code.isEmpty() ? "" : " (" + code + ")")
                        + (message.isEmpty() ? "" : ": " + message));
    }
}
