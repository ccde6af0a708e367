package dev.steward.juju;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * The controller to log in to next.
 *
 * @param uuidIsKnown false after a proxying controller's redirect, which names no UUID; the login then reveals it
 */
record JujuLoginTarget(Controller controller, boolean uuidIsKnown) {
    /** Returns where the redirect leads. Calls {@code RedirectInfo} if the redirect lacks the addresses or the CA. */
    JujuLoginTarget follow(JujuFacadeReply redirect, JujuControllerConnection connection)
            throws JujuException, InterruptedException {
        JsonNode info = redirect.frame().path("error-info");
        boolean named = !JujuFacadeReply.text(info, "controller-tag").isEmpty();
        var uuid = named ? JujuAdminLoginCall.controllerOf(redirect, info) : controller.uuid();
        if (info.path("servers").isEmpty()
                || JujuFacadeReply.text(info, "ca-cert").isEmpty()) {
            info = connection
                    .call(new JujuFacadeCall("Admin", 3, "RedirectInfo"))
                    .response();
        }
        List<Address> addresses = JujuAddressParser.fromServers(info.path("servers")).stream()
                .limit(EventLimits.ADDRESSES)
                .toList();
        try {
            return new JujuLoginTarget(new Controller(uuid, addresses, JujuFacadeReply.text(info, "ca-cert")), named);
        } catch (InvalidEventException _) {
            throw redirect.malformed("redirects without a usable address and CA certificate");
        }
    }

    /** Returns the controller that accepted the login, and throws if it is not the expected one. */
    Controller confirm(JujuAdminLoginCall login) throws JujuException {
        if (uuidIsKnown) {
            login.checkController(controller.uuid());
        }
        return new Controller(login.controller(), controller.addresses(), controller.caCert());
    }
}
