package dev.steward.sandbox.juju;

import java.util.Map;

/** A failed call, with one of Juju's error codes. */
final class JujuFacadeException extends RuntimeException {
    private final String code;
    private final transient Map<String, ?> info;

    JujuFacadeException(String code, String message) {
        this(code, message, Map.of());
    }

    JujuFacadeException(String code, String message, Map<String, ?> info) {
        super(message, null, false, false);
        this.code = code;
        this.info = info;
    }

    static JujuFacadeException notImplemented(JujuFacadeRequest request) {
        return new JujuFacadeException(
                "not implemented",
                "there is no call %s.%s in version %d"
                        .formatted(request.facade(), request.method(), request.version()));
    }

    String code() {
        return code;
    }

    Map<String, ?> info() {
        return info;
    }
}
