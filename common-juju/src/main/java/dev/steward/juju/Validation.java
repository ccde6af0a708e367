package dev.steward.juju;

import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.JujuException.Kind;
import java.util.List;
import java.util.Map;

/** One attempt to show that an agent could work with a controller. */
record Validation(Dialler dialler, ModelUuid model, AgentTag agent, Password password, String nonce) {
    private static final int MAX_DIALS = 5;

    Controller run(Controller target) throws JujuException, InterruptedException {
        var destination = new Destination(target, true);
        for (int dial = 0; dial < MAX_DIALS; dial++) {
            try (Connection connection =
                    Race.connect(dialler, destination.controller(), "/model/" + model.value() + "/api")) {
                Reply reply = connection.call(Login.as(agent, password, nonce));
                if (!reply.isRedirect()) {
                    Login login = Login.from(reply);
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

    private void checkAgent(Connection connection, Login login) throws JujuException, InterruptedException {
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

    /** Any life will do: a dying agent migrates too. */
    private void checkKnown(Connection connection, Call life) throws JujuException, InterruptedException {
        connection
                .call(life.with(Map.of("entities", List.of(Map.of("tag", agent.value())))))
                .onlyResult();
    }

    private void checkCurrentModel(Connection connection, Call currentModel)
            throws JujuException, InterruptedException {
        Reply reply = connection.call(currentModel);
        String uuid = reply.required(reply.response(), "uuid");
        if (!uuid.equals(model.value())) {
            throw JujuException.at(
                    reply.from(), Kind.WRONG_PEER, "the agent's model there is not " + model.value() + " but " + uuid);
        }
    }
}
