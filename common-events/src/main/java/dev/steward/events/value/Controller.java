package dev.steward.events.value;

import dev.steward.events.Limits;
import dev.steward.events.check.Copy;
import dev.steward.events.check.Require;
import java.util.List;

/**
 * How to reach a Juju controller, and how to know it.
 *
 * @param uuid The controller's identity.
 * @param addresses At least one. Duplicates are dropped.
 * @param caCert The certificates to trust, in PEM. Never a private key.
 */
public record Controller(ControllerUuid uuid, List<Address> addresses, String caCert) {
    public Controller {
        Require.present("uuid", uuid);
        addresses = Copy.distinct(addresses);
        Require.that(!addresses.isEmpty(), "addresses", "needs at least one address");
        Require.atMost("addresses", addresses, Limits.ADDRESSES);
        caCert = Certificates.normalise(Require.present("caCert", caCert));
    }
}
