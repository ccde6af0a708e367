package dev.steward.juju;

import dev.steward.events.InvalidEventException;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.JujuException.Kind;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Builds Juju's {@code Admin.Login} call, and holds what a controller said about itself when it accepted one. */
record JujuAdminLoginCall(JujuFacadeReply reply, ControllerUuid controller, String modelTag, JsonNode facades) {
    /** The versions of each facade in which the calls are known to have the fields that Steward sends and reads. */
    private static final Map<String, List<Integer>> SUPPORTED_VERSIONS = Map.of(
            "CAASOperator", List.of(1),
            "CrossController", List.of(1),
            "Machiner", List.of(5, 6),
            "NotifyWatcher", List.of(1),
            "Uniter", List.of(18, 19, 20, 21, 22));

    static JujuFacadeCall anonymously() {
        return request("user-jujuanonymous", "", "");
    }

    static JujuFacadeCall as(AgentTag agent, JujuAgentPassword password, String nonce) {
        return request(agent.value(), password.value(), nonce);
    }

    static JujuAdminLoginCall from(JujuFacadeReply reply) throws JujuException {
        JsonNode response = reply.response();
        if (Stream.of("discharge-required", "bakery-discharge-required", "discharge-required-error")
                .anyMatch(response::hasNonNull)) {
            throw JujuException.at(reply.from(), Kind.UNAUTHORIZED, "it wants a login through an identity provider");
        }
        reply.required(response, "server-version");
        return new JujuAdminLoginCall(
                reply,
                controllerOf(reply, response),
                JujuFacadeReply.text(response, "model-tag"),
                response.path("facades"));
    }

    /** Reads the {@code controller-tag} in a part of the reply. */
    static ControllerUuid controllerOf(JujuFacadeReply reply, JsonNode part) throws JujuException {
        String tag = reply.required(part, "controller-tag");
        try {
            return new ControllerUuid(tag.startsWith("controller-") ? tag.substring("controller-".length()) : "");
        } catch (InvalidEventException _) {
            throw reply.malformed("has a controller-tag that is not valid");
        }
    }

    void checkController(ControllerUuid expected) throws JujuException {
        if (!controller.equals(expected)) {
            throw wrongPeer("it is controller " + controller.value() + ", not " + expected.value());
        }
    }

    void checkModel(ModelUuid expected) throws JujuException {
        if (!modelTag.equals("model-" + expected.value())) {
            throw wrongPeer("the login is not to model " + expected.value());
        }
    }

    void checkNoModel() throws JujuException {
        if (!modelTag.isEmpty()) {
            throw wrongPeer("the login is to a model, not to the controller");
        }
    }

    /** Returns a call in the highest version of the facade that both sides support. */
    JujuFacadeCall call(String facade, String method) throws JujuException {
        List<Integer> supported = SUPPORTED_VERSIONS.getOrDefault(facade, List.of());
        int version = facades.valueStream()
                .filter(offer -> JujuFacadeReply.text(offer, "name").equals(facade))
                .flatMap(offer -> offer.path("versions").valueStream())
                .map(offered -> offered.intValue(0))
                .filter(supported::contains)
                .max(Integer::compare)
                .orElseThrow(() -> JujuException.at(
                        reply.from(),
                        Kind.NOT_SUPPORTED,
                        "it offers no version of " + facade + " that Steward speaks"));
        return new JujuFacadeCall(facade, version, method);
    }

    private JujuException wrongPeer(String how) {
        return JujuException.at(reply.from(), Kind.WRONG_PEER, how);
    }

    private static JujuFacadeCall request(String tag, String credentials, String nonce) {
        return new JujuFacadeCall("Admin", 3, "Login")
                .with(Map.of(
                        "auth-tag",
                        tag,
                        "credentials",
                        credentials,
                        "nonce",
                        nonce,
                        "macaroons",
                        List.of(),
                        "user-data",
                        "",
                        "client-version",
                        "3.6.0"));
    }
}
