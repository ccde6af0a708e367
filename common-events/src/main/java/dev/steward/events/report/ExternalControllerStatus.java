package dev.steward.events.report;

import dev.steward.events.Text;
import dev.steward.events.check.Copy;
import dev.steward.events.value.Address;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.Keyword;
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
    public enum Status implements Keyword {
        CONNECTING,
        CONNECTED,
        UNREACHABLE,
        UNSUPPORTED,
        REMOVED
    }

    public ExternalControllerStatus {
        observed = Copy.sorted(observed);
        reason = Text.reportableOrNull(reason);
        message = Text.reportable(message);
        alias = Text.reportableOrNull(alias);
        addresses = Copy.list(addresses);
        caCert = caCert == null ? null : Text.storable(caCert);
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
