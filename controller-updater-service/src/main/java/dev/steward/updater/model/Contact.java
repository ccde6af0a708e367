package dev.steward.updater.model;

import dev.steward.events.Limits;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What has been learnt of a controller since the sender last gave its details.
 *
 * @param version of that event
 * @param worked the address of the last connection
 * @param lastSuccess when it last answered, as far as that has been stored
 */
public record Contact(
        long version,
        Status status,
        @Nullable String reason,
        String message,
        List<Address> addresses,
        @Nullable Address worked,
        @Nullable Instant lastSuccess) {
    public static final Contact NONE = new Contact(0, Status.CONNECTING, null, "", List.of(), null, null);

    /** A newer event overrides the addresses that were learnt. */
    public Contact under(ExternalControllerAdded event) {
        return version == event.version()
                ? this
                : new Contact(
                        event.version(), Status.CONNECTING, "Connecting", "", event.addresses(), null, lastSuccess);
    }

    /** Addresses are a set, and a controller that advertises none keeps those that it had. */
    public Contact connected(Address through, List<Address> advertised, Instant now) {
        List<Address> taken = advertised.stream().limit(Limits.ADDRESSES).toList();
        boolean unchanged = taken.isEmpty() || Set.copyOf(taken).equals(Set.copyOf(addresses));
        if (unchanged && status == Status.CONNECTED && through.equals(worked)) {
            return this;
        }
        return new Contact(version, Status.CONNECTED, null, "", unchanged ? addresses : taken, through, now);
    }

    /** Whether the addresses have just changed so that the one in use is not among them. */
    public boolean hasMovedSince(Contact before) {
        return !addresses.equals(before.addresses) && (worked == null || !addresses.contains(worked));
    }

    public Contact lastHeardAt(Instant time) {
        return new Contact(version, status, reason, message, addresses, worked, time);
    }

    /** The first message of a kind of failure stays, so that retries bring no new reports. */
    public Contact failed(Status next, String cause, String words) {
        if (next == status && cause.equals(reason)) {
            return this;
        }
        String history = lastSuccess == null
                ? "It has never answered"
                : "It last answered at " + lastSuccess.truncatedTo(ChronoUnit.SECONDS);
        return new Contact(version, next, cause, words + ". " + history, addresses, worked, lastSuccess);
    }

    /**
     * The address that last worked and the sender's stay as fallbacks, since a controller may advertise only dead ones.
     * After a failure they go first: an advertised one may lead to another controller, which would win every race.
     */
    public Controller toDial(ExternalControllerAdded event) {
        List<Address> fallbacks = Stream.concat(Stream.ofNullable(worked), event.addresses().stream())
                .distinct()
                .toList();
        List<Address> first = status == Status.CONNECTED ? addresses : fallbacks;
        List<Address> second = status == Status.CONNECTED ? fallbacks : addresses;
        Stream<Address> all = Stream.of(first.stream().limit(Limits.ADDRESSES / 2), second.stream(), first.stream())
                .flatMap(part -> part);
        return new Controller(
                event.controllerUuid(), all.distinct().limit(Limits.ADDRESSES).toList(), event.caCert());
    }
}
