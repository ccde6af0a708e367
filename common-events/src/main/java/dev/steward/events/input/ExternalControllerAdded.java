package dev.steward.events.input;

import dev.steward.events.Limits;
import dev.steward.events.check.Require;
import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Watch another controller and keep its details current. Send it again to override the stored details.
 *
 * @param version Compared in the controller lane.
 * @param alias A name for people.
 * @param addresses At least one. Duplicates are dropped.
 * @param caCert The certificates to trust, in PEM. Never a private key.
 */
public record ExternalControllerAdded(
        ControllerUuid controllerUuid,
        long version,
        @Nullable String alias,
        List<Address> addresses,
        String caCert) implements ExternalControllerEvent {
    public ExternalControllerAdded {
        Require.subject("controllerUuid", controllerUuid, version);
        Require.length("alias", alias, Limits.NAME_LENGTH);
        var checked = new Controller(controllerUuid, addresses, caCert);
        addresses = checked.addresses();
        caCert = checked.caCert();
    }
}
