package dev.steward.updater.controller.rules;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.steward.events.EventLimits;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the updater has observed of a controller since the latest {@code added} event. This is the {@code progress} column.
 *
 * @param version the version of that event
 * @param connectedAddress the address of the last successful connection
 * @param lastSuccess when the controller last answered; it is stored only together with another change
 */
public record ControllerState(
        long version,
        Status status,
        @Nullable String reason,
        String message,
        List<Address> addresses,
        @JsonProperty("worked") @Nullable Address connectedAddress,
        @Nullable Instant lastSuccess) {
    public static final ControllerState NONE =
            new ControllerState(0, Status.CONNECTING, null, "", List.of(), null, null);

    /** Returns this state if it belongs to the event. Otherwise starts again from the event's addresses. */
    public ControllerState forEvent(ExternalControllerAdded event) {
        return version == event.version()
                ? this
                : new ControllerState(
                        event.version(),
                        Status.CONNECTING,
                        Reason.CONNECTING.code(),
                        "",
                        event.addresses(),
                        null,
                        lastSuccess);
    }

    /** Takes over the advertised addresses, unless there are none or only their order has changed. */
    public ControllerState connected(Address through, List<Address> advertised, Instant now) {
        List<Address> accepted =
                advertised.stream().limit(EventLimits.ADDRESSES).toList();
        boolean unchanged = accepted.isEmpty() || Set.copyOf(accepted).equals(Set.copyOf(addresses));
        if (unchanged && status == Status.CONNECTED && through.equals(connectedAddress)) {
            return this;
        }
        return new ControllerState(version, Status.CONNECTED, null, "", unchanged ? addresses : accepted, through, now);
    }

    /** Returns whether the addresses have just changed, and no longer include the one that is connected. */
    public boolean hasMovedSince(ControllerState before) {
        return !addresses.equals(before.addresses)
                && (connectedAddress == null || !addresses.contains(connectedAddress));
    }

    public ControllerState withLastSuccess(Instant time) {
        return new ControllerState(version, status, reason, message, addresses, connectedAddress, time);
    }

    /** Records a failed dial. While the reason stays the same the first message is kept, so retries cause no reports. */
    public ControllerState failed(Reason cause, String detail) {
        Status next = cause == Reason.NOT_SUPPORTED ? Status.UNSUPPORTED : Status.UNREACHABLE;
        if (next == status && cause.matches(reason)) {
            return this;
        }
        String history = lastSuccess == null
                ? "It has never answered"
                : "It last answered at " + lastSuccess.truncatedTo(ChronoUnit.SECONDS);
        return new ControllerState(
                version, next, cause.code(), detail + ". " + history, addresses, connectedAddress, lastSuccess);
    }

    /**
     * Returns the controller with its addresses in the order in which to dial them. The last connected address and the
     * event's addresses are fallbacks, since a controller may advertise only dead ones. After a failure the fallbacks go
     * first, because an advertised address may lead to another controller, which would otherwise always answer first.
     */
    public Controller toDial(ExternalControllerAdded event) {
        List<Address> fallbacks = Stream.concat(Stream.ofNullable(connectedAddress), event.addresses().stream())
                .distinct()
                .toList();
        List<Address> first = status == Status.CONNECTED ? addresses : fallbacks;
        List<Address> second = status == Status.CONNECTED ? fallbacks : addresses;
        Stream<Address> all = Stream.of(
                        first.stream().limit(EventLimits.ADDRESSES / 2), second.stream(), first.stream())
                .flatMap(part -> part);
        return new Controller(
                event.controllerUuid(),
                all.distinct().limit(EventLimits.ADDRESSES).toList(),
                event.caCert());
    }
}
