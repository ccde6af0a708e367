package dev.steward.updater.model;

import dev.steward.events.Limits;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What has been learnt of a controller since the sender last gave its details.
 *
 * @param version of that event
 * @param worked the address of the last connection
 */
public record Contact(
        long version,
        Status status,
        @Nullable String reason,
        String message,
        List<Address> addresses,
        @Nullable Address worked) {
    public static final Contact NONE = new Contact(0, Status.CONNECTING, null, "", List.of(), null);

    /** A newer event overrides all that was learnt. */
    public Contact under(ExternalControllerAdded event) {
        return version == event.version()
                ? this
                : new Contact(event.version(), Status.CONNECTING, "Connecting", "", event.addresses(), null);
    }

    /** Addresses are a set, and a controller that advertises none keeps those that it had. */
    public Contact connected(Address through, List<Address> advertised) {
        List<Address> taken = advertised.stream().limit(Limits.ADDRESSES).toList();
        boolean unchanged = taken.isEmpty() || Set.copyOf(taken).equals(Set.copyOf(addresses));
        return new Contact(version, Status.CONNECTED, null, "", unchanged ? addresses : taken, through);
    }

    /** The first message of a kind of failure stays, so that retries bring no new reports. */
    public Contact failed(Status next, String cause, String words) {
        return next == status && cause.equals(reason)
                ? this
                : new Contact(version, next, cause, words, addresses, worked);
    }

    /** The last address that worked and the sender's stay as fallbacks, since a controller may advertise only dead ones. */
    public Controller toDial(ExternalControllerAdded event) {
        Stream<Address> known = Stream.concat(Stream.ofNullable(worked), addresses.stream())
                .distinct()
                .limit(Limits.ADDRESSES / 2);
        return new Controller(
                event.controllerUuid(),
                Stream.concat(known, event.addresses().stream())
                        .distinct()
                        .limit(Limits.ADDRESSES)
                        .toList(),
                event.caCert());
    }
}
