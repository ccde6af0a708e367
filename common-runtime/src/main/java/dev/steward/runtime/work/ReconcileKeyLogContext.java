package dev.steward.runtime.work;

import dev.steward.runtime.settings.ServiceName;
import org.slf4j.MDC;

/** Puts a key into this thread's log lines until it is closed. */
public final class ReconcileKeyLogContext implements AutoCloseable {
    private final String field;

    public ReconcileKeyLogContext(ServiceName service, WorkKey key) {
        this.field = service == ServiceName.CONTROLLER_UPDATER ? "controller" : "model";
        MDC.put(field, key.subject());
        MDC.put("key", key.toString());
    }

    @Override
    public void close() {
        MDC.remove(field);
        MDC.remove("key");
    }
}
