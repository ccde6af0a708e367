package dev.steward.sandbox.juju;

import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Sees each reply before it is sent, to record frames or to play a faulty controller. Must not block. */
@FunctionalInterface
public interface JujuRpcReplyInterceptor {
    /** Sends every reply as it is. */
    JujuRpcReplyInterceptor NONE = (_, reply) -> Optional.of(reply.toString());

    /** Returns the text to send in place of the reply. An empty result leaves the request unanswered. */
    Optional<String> intercept(JsonNode request, ObjectNode reply);
}
