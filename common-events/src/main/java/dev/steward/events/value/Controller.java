package dev.steward.events.value;

import dev.steward.events.EventLimits;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.check.Require;
import java.util.List;

/**
 * A Juju controller's identity, addresses and CA certificates.
 *
 * @param uuid The controller's identity.
 * @param addresses Where it is reached. At least one is required, and duplicates are dropped.
 * @param caCert The certificates to trust, in PEM. A private key is refused.
 */
public record Controller(ControllerUuid uuid, List<Address> addresses, String caCert) {
    public Controller {
        Require.present("uuid", uuid);
        addresses = ImmutableCopy.distinct(addresses);
        Require.that(!addresses.isEmpty(), "addresses", "needs at least one address");
        Require.atMost("addresses", addresses, EventLimits.ADDRESSES);
        caCert = PemCertificates.normalise(Require.present("caCert", caCert));
    }
}
