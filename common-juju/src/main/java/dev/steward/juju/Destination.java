package dev.steward.juju;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Limits;
import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Where to log in next. A proxying controller's redirect does not say which controller it leads to: then
 * {@code identified} is false and the UUID is learnt at the login.
 */
record Destination(Controller controller, boolean identified) {
    /** Where the redirect leads, asking the connection if the redirect itself does not say. */
    Destination follow(Reply redirect, Connection connection) throws JujuException, InterruptedException {
        JsonNode info = redirect.frame().path("error-info");
        boolean named = !Reply.text(info, "controller-tag").isEmpty();
        var uuid = named ? Login.controllerOf(redirect, info) : controller.uuid();
        if (info.path("servers").isEmpty() || Reply.text(info, "ca-cert").isEmpty()) {
            info = connection.call(new Call("Admin", 3, "RedirectInfo")).response();
        }
        List<Address> addresses = Addresses.fromServers(info.path("servers")).stream()
                .limit(Limits.ADDRESSES)
                .toList();
        try {
            return new Destination(new Controller(uuid, addresses, Reply.text(info, "ca-cert")), named);
        } catch (InvalidEventException _) {
            throw redirect.malformed("redirects without a usable address and CA certificate");
        }
    }

    /** The details of the controller that accepted the login, provided that it is the one expected. */
    Controller confirm(Login login) throws JujuException {
        if (identified) {
            login.checkController(controller.uuid());
        }
        return new Controller(login.controller(), controller.addresses(), controller.caCert());
    }
}
