package dev.steward.juju;

import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.JujuException.Kind;
import java.util.List;
import java.util.Map;

/**
 * Logs in to a controller as an agent, follows redirects, and checks that the controller knows the agent in its model.
 */
record AgentLoginValidator(
        WebSocketConnector connector, ModelUuid model, AgentTag agent, JujuAgentPassword password, String nonce) {
    private static final int MAX_DIALS = 5;

    Controller run(Controller target) throws JujuException, InterruptedException {
        var destination = new JujuLoginTarget(target, true);
        for (int dial = 0; dial < MAX_DIALS; dial++) {
            try (JujuControllerConnection connection = HappyEyeballsDialer.connect(
                    connector, destination.controller(), "/model/" + model.value() + "/api")) {
                JujuFacadeReply reply = connection.call(JujuAdminLoginCall.as(agent, password, nonce));
                if (!reply.isRedirect()) {
                    JujuAdminLoginCall login = JujuAdminLoginCall.from(reply);
                    Controller reached = destination.confirm(login);
                    login.checkModel(model);
                    checkAgent(connection, login);
                    return reached;
                }
                destination = destination.follow(reply, connection);
            }
        }
        throw JujuException.at(
                target.addresses().getFirst(),
                Kind.PROTOCOL,
                "the login was still being redirected after " + MAX_DIALS + " dials");
    }

    private void checkAgent(JujuControllerConnection connection, JujuAdminLoginCall login)
            throws JujuException, InterruptedException {
        String tag = agent.value();
        if (tag.startsWith("application-")) {
            checkKnown(connection, login.call("CAASOperator", "Life"));
            checkCurrentModel(connection, login.call("CAASOperator", "CurrentModel"));
        } else if (tag.startsWith("unit-")) {
            checkKnown(connection, login.call("Uniter", "Refresh"));
            checkCurrentModel(connection, login.call("Uniter", "CurrentModel"));
        } else if (tag.startsWith("machine-")) {
            checkKnown(connection, login.call("Machiner", "Life"));
        }
    }

    /** Checks only that the call succeeds. The life itself does not matter, because a dying agent migrates too. */
    private void checkKnown(JujuControllerConnection connection, JujuFacadeCall life)
            throws JujuException, InterruptedException {
        connection
                .call(life.with(Map.of("entities", List.of(Map.of("tag", agent.value())))))
                .onlyResult();
    }

    private void checkCurrentModel(JujuControllerConnection connection, JujuFacadeCall currentModel)
            throws JujuException, InterruptedException {
        JujuFacadeReply reply = connection.call(currentModel);
        String uuid = reply.required(reply.response(), "uuid");
        if (!uuid.equals(model.value())) {
            throw JujuException.at(
                    reply.from(), Kind.WRONG_PEER, "the agent's model there is not " + model.value() + " but " + uuid);
        }
    }
}
