package dev.steward.events.input;

import dev.steward.events.EventLimits;
import dev.steward.events.check.Require;
import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Watch another controller and keep its details current. Send it again to override the stored details.
 *
 * @param version The highest version in the controller lane wins.
 * @param alias A display name.
 * @param addresses Where it is reached. At least one is required, and duplicates are dropped.
 * @param caCert The certificates to trust, in PEM. A private key is refused.
 */
public record ExternalControllerAdded(
        ControllerUuid controllerUuid,
        long version,
        @Nullable String alias,
        List<Address> addresses,
        String caCert) implements ExternalControllerEvent {
    public ExternalControllerAdded {
        Require.uuidAndVersion("controllerUuid", controllerUuid, version);
        Require.length("alias", alias, EventLimits.NAME_LENGTH);
        var checked = new Controller(controllerUuid, addresses, caCert);
        addresses = checked.addresses();
        caCert = checked.caCert();
    }
}
