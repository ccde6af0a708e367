package dev.steward.juju;

import static java.util.Objects.requireNonNull;

import dev.steward.events.SafeText;
import dev.steward.events.report.Reason;
import dev.steward.events.value.Address;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * A failed exchange with a controller. The message is fit for a report: one line of at most {@value #MAX_LENGTH}
 * characters that names the address and the cause, and equal failures have equal messages. There is never a cause
 * chain, since a library's exception may quote what the peer sent.
 */
public final class JujuException extends Exception {
    static final int MAX_LENGTH = 500;

    public enum Kind {
        /** No connection could be made, it broke, or an answer did not come in time. */
        UNREACHABLE,
        /** The peer's certificate does not pass under the given CA, or that CA cannot be read. */
        CERTIFICATE,
        /** The controller is busy, usually with other logins. */
        TRY_AGAIN,
        /** The controller does not accept the credentials, or denies the call. */
        UNAUTHORIZED,
        /** The controller lacks the facade, its version or the method. */
        NOT_SUPPORTED,
        /** The peer is another controller, or answers for another model. */
        WRONG_PEER,
        /** The address is one that Steward never dials. */
        FORBIDDEN_ADDRESS,
        /** The peer does not speak Juju's protocol, sends too much, or redirects without end. */
        PROTOCOL,
        /** The controller answered with any other error. */
        REFUSED
    }

    private final Kind kind;

    /** The message before it was shortened. A password that was cut in two could no longer be found and hidden. */
    private final transient String uncut;

    public JujuException(Kind kind, String message) {
        super(SafeText.printable(message, MAX_LENGTH));
        this.kind = kind;
        this.uncut = printable(message);
    }

    static JujuException at(Address address, Kind kind, String cause) {
        return new JujuException(kind, address.value() + ": " + cause);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    public Kind kind() {
        return kind;
    }

    /** Returns the kind as the reason of a report. */
    public Reason reason() {
        return switch (kind) {
            case UNREACHABLE -> Reason.CONTROLLER_UNREACHABLE;
            case CERTIFICATE -> Reason.WRONG_CERTIFICATE;
            case TRY_AGAIN -> Reason.CONTROLLER_BUSY;
            case UNAUTHORIZED -> Reason.UNAUTHORIZED;
            case NOT_SUPPORTED -> Reason.NOT_SUPPORTED;
            case WRONG_PEER -> Reason.WRONG_CONTROLLER;
            case FORBIDDEN_ADDRESS -> Reason.FORBIDDEN_ADDRESS;
            case PROTOCOL -> Reason.PROTOCOL_ERROR;
            case REFUSED -> Reason.CONTROLLER_REFUSED;
        };
    }

    /** Returns one failure of this kind, with the messages of all these in order. */
    static JujuException joining(Kind kind, List<JujuException> failures) {
        return new JujuException(
                kind,
                String.join(
                        "; ",
                        failures.stream()
                                .map(failure -> failure.uncut)
                                .distinct()
                                .toList()));
    }

    /** Returns this failure with the password hidden, whether the peer echoed it plainly or escaped as JSON. */
    JujuException withoutPassword(JujuAgentPassword password) {
        if (password.value().isEmpty()) {
            return this;
        }
        var escaped = new StringBuilder();
        JsonStringEncoder.getInstance().quoteAsString(password.value(), escaped);
        Pattern echo = Pattern.compile(
                Pattern.quote(printable(escaped.toString())) + "|" + Pattern.quote(printable(password.value())),
                Pattern.CASE_INSENSITIVE);
        var hidden = new JujuException(kind, echo.matcher(uncut).replaceAll("***"));
        hidden.setStackTrace(getStackTrace());
        return hidden;
    }

    private static String printable(String text) {
        return SafeText.printable(text, Integer.MAX_VALUE);
    }
}
