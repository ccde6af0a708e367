package dev.steward.events.report;

import dev.steward.events.SafeText;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.value.Address;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.JsonEnum;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The latest known details of an external controller.
 *
 * @param alias A display name.
 * @param addresses Where it is reached now.
 * @param caCert The certificates to trust, in PEM.
 * @param status The state of the connection to it.
 */
public record ExternalControllerStatus(
        long sequence,
        Map<String, Long> observed,
        ControllerUuid controllerUuid,
        @Nullable String alias,
        List<Address> addresses,
        @Nullable String caCert,
        Status status,
        @Nullable String reason,
        String message)
        implements Report {
    public enum Status implements JsonEnum {
        CONNECTING,
        CONNECTED,
        UNREACHABLE,
        UNSUPPORTED,
        REMOVED
    }

    public ExternalControllerStatus {
        observed = ImmutableCopy.sorted(observed);
        reason = SafeText.reportableOrNull(reason);
        message = SafeText.reportable(message);
        alias = SafeText.reportableOrNull(alias);
        addresses = ImmutableCopy.list(addresses);
        caCert = caCert == null ? null : SafeText.storable(caCert);
    }

    @Override
    public String key() {
        return controllerUuid.value();
    }

    @Override
    public ExternalControllerStatus withSequence(long sequence) {
        return new ExternalControllerStatus(
                sequence, observed, controllerUuid, alias, addresses, caCert, status, reason, message);
    }
}
