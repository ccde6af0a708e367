package dev.steward.provisioner.kinds;

import static java.util.stream.Collectors.joining;

import dev.steward.events.report.ApplicationStatus.Status;
import java.util.Locale;
import java.util.stream.Stream;

/** Why an application is not {@code active}, with the status that usually goes with it. */
public enum Reason {
    NO_SPECIFICATION(Status.WAITING),
    MODEL_UNKNOWN(Status.WAITING),
    EXPIRED(Status.WAITING),
    NO_NAMESPACE(Status.WAITING),
    NO_WORKLOAD(Status.WAITING),
    SECRET_MISSING(Status.WAITING),
    CONFIG_MAP_MISSING(Status.WAITING),
    KIND_NOT_SERVED(Status.WAITING),
    UNITS_NOT_READY(Status.WAITING),
    UNITS_DEPARTING(Status.WAITING),
    UNITS_DYING(Status.WAITING),
    OBJECTS_NOT_READY(Status.WAITING),
    OBJECTS_REMAIN(Status.WAITING),
    LEGACY_REMAINS(Status.WAITING),
    UNSCHEDULABLE(Status.WAITING),
    CLAIM_UNBOUND(Status.WAITING),
    STORAGE_GROWING(Status.WAITING),
    CHARM_FORMAT(Status.WAITING),
    MIGRATION_LOCK(Status.WAITING),
    MODEL_RELEASED(Status.WAITING),
    TOO_LARGE(Status.BLOCKED),
    NAME_TAKEN(Status.BLOCKED),
    NAME_RESERVED(Status.BLOCKED),
    KIND_NOT_ALLOWED(Status.BLOCKED),
    TRUST_NOT_ALLOWED(Status.BLOCKED),
    PRIVILEGE_NOT_ALLOWED(Status.BLOCKED),
    SECRET_FORBIDDEN(Status.BLOCKED),
    POD_TEMPLATE_FORBIDDEN(Status.BLOCKED),
    OBJECT_FORBIDDEN(Status.BLOCKED),
    FIELD_IMMUTABLE(Status.BLOCKED),
    STORAGE_FIXED(Status.BLOCKED),
    CLAIM_DELETING(Status.BLOCKED),
    CLAIM_MISMATCH(Status.BLOCKED),
    CONTESTED(Status.BLOCKED),
    UNIT_FAILING(Status.ERROR),
    PODS_REFUSED(Status.ERROR),
    JOB_FAILED(Status.ERROR),
    CREDENTIAL_INVALID(Status.ERROR),
    CLUSTER_REFUSED(Status.ERROR),
    CLUSTER_UNREACHABLE(Status.ERROR);

    private final Status status;
    private final String code;

    Reason(Status status) {
        this.status = status;
        this.code = Stream.of(name().split("_", -1))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(joining());
    }

    /** Returns the reason as a report spells it, such as {@code NameTaken}. */
    public String code() {
        return code;
    }

    public Condition because(String message) {
        return new Condition(status, this, message, null, null);
    }
}
