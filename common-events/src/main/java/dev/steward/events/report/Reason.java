package dev.steward.events.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The codes that Steward gives as the {@code reason} of a report or a warning. A report carries the code as text, so that
 * a reader also accepts the codes of later releases and of other people's agents.
 */
public enum Reason {
    MODEL_UNKNOWN(Use.APPLICATION, Use.MODEL, Use.MIGRATION),
    MODEL_RELEASED(Use.APPLICATION, Use.MODEL, Use.MIGRATION),
    MIGRATION_LOCK(Use.APPLICATION, Use.MODEL),
    NO_NAMESPACE(Use.APPLICATION, Use.MODEL),
    NAME_TAKEN(Use.APPLICATION, Use.MODEL),
    CLUSTER_UNKNOWN(Use.APPLICATION, Use.MODEL),
    GUARD_RAILS_PENDING(Use.APPLICATION, Use.MODEL),
    SUSPENDING(Use.APPLICATION, Use.MODEL),
    CREDENTIAL_INVALID(Use.APPLICATION, Use.MODEL, Use.MIGRATION),
    CLUSTER_REFUSED(Use.APPLICATION, Use.MODEL, Use.MIGRATION),
    CLUSTER_UNREACHABLE(Use.APPLICATION, Use.MODEL, Use.MIGRATION),

    NO_SPECIFICATION(Use.APPLICATION),
    MODEL_PAUSED(Use.APPLICATION),
    NOT_SUSPENDABLE(Use.APPLICATION),
    EXPIRED(Use.APPLICATION),
    NO_WORKLOAD(Use.APPLICATION),
    SECRET_MISSING(Use.APPLICATION, Use.MODEL, Use.MODEL_WARNING),
    CONFIG_MAP_MISSING(Use.APPLICATION),
    KIND_NOT_SERVED(Use.APPLICATION),
    UNITS_NOT_READY(Use.APPLICATION),
    UNITS_DEPARTING(Use.APPLICATION),
    UNITS_DYING(Use.APPLICATION),
    OBJECTS_NOT_READY(Use.APPLICATION),
    OBJECTS_REMAIN(Use.APPLICATION),
    LEGACY_REMAINS(Use.APPLICATION),
    UNSCHEDULABLE(Use.APPLICATION),
    CLAIM_UNBOUND(Use.APPLICATION),
    STORAGE_GROWING(Use.APPLICATION),
    CHARM_FORMAT(Use.APPLICATION),
    TOO_LARGE(Use.APPLICATION),
    NAME_RESERVED(Use.APPLICATION),
    KIND_NOT_ALLOWED(Use.APPLICATION),
    TRUST_NOT_ALLOWED(Use.APPLICATION),
    PRIVILEGE_NOT_ALLOWED(Use.APPLICATION),
    SECRET_FORBIDDEN(Use.APPLICATION),
    POD_TEMPLATE_FORBIDDEN(Use.APPLICATION),
    OBJECT_FORBIDDEN(Use.APPLICATION),
    FIELD_IMMUTABLE(Use.APPLICATION),
    STORAGE_FIXED(Use.APPLICATION),
    CLAIM_DELETING(Use.APPLICATION),
    CLAIM_MISMATCH(Use.APPLICATION, Use.WARNING),
    CONTESTED(Use.APPLICATION),
    UNIT_FAILING(Use.APPLICATION),
    PODS_REFUSED(Use.APPLICATION),
    JOB_FAILED(Use.APPLICATION),

    VOLUME_REPLACED(Use.WARNING),
    PASSWORD_REPLACED(Use.WARNING),
    REPAIRED(Use.WARNING, Use.MODEL_WARNING),
    FOREIGN_CHANGE(Use.WARNING),
    SCALE_IGNORED(Use.WARNING),

    SECRET_REPLACED(Use.MODEL_WARNING),
    DESTROY_ACCEPTED(Use.MODEL_WARNING),
    RESTORE_TOO_LATE(Use.MODEL_WARNING),

    PAUSING(Use.MODEL),
    RESUMING(Use.MODEL),
    STORAGE_CHOICE_NEEDED(Use.MODEL),
    HOSTED_MODELS_REMAIN(Use.MODEL),
    NOT_EMPTY(Use.MODEL),
    TEARING_DOWN(Use.MODEL),
    SECURING_VOLUMES(Use.MODEL),
    NAMESPACE_REMAINS(Use.MODEL),
    VOLUMES_REMAIN(Use.MODEL),
    CLUSTER_OBJECTS_REMAIN(Use.MODEL),

    LOCK_NOT_OBEYED(Use.MIGRATION),
    AGENTS_PENDING(Use.MIGRATION),
    AGENT_FAILED(Use.MIGRATION),

    NO_PASSWORD(Use.AGENT),
    NO_PROVISIONER(Use.AGENT),
    LOCKDOWN_FAILED(Use.AGENT),
    UNLOCK_FAILED(Use.AGENT),
    CONFIG_UNREADABLE(Use.AGENT),

    WRONG_CERTIFICATE(Use.AGENT, Use.CONTROLLER),
    WRONG_CONTROLLER(Use.AGENT, Use.CONTROLLER),
    UNAUTHORIZED(Use.AGENT, Use.CONTROLLER),
    NOT_SUPPORTED(Use.AGENT, Use.CONTROLLER),
    FORBIDDEN_ADDRESS(Use.AGENT, Use.CONTROLLER),
    CONTROLLER_UNREACHABLE(Use.AGENT, Use.CONTROLLER),
    CONTROLLER_REFUSED(Use.AGENT, Use.CONTROLLER),
    PROTOCOL_ERROR(Use.AGENT, Use.CONTROLLER),

    CONTROLLER_BUSY(Use.CONTROLLER),
    CONNECTING(Use.CONTROLLER);

    /** A place where a code can appear. Each has a table in the docs. */
    public enum Use {
        /** The reason of an {@link ApplicationStatus}. */
        APPLICATION,
        /** The reason of an application's {@link Warning}. */
        WARNING,
        /** The reason of a {@link ModelStatus}. */
        MODEL,
        /** The reason of a model's {@link Warning}. */
        MODEL_WARNING,
        /** The reason of a {@link MigrationStatus}. */
        MIGRATION,
        /** The reason of an agent's {@link MigrationReported}. */
        AGENT,
        /** The reason of an {@link ExternalControllerStatus}. */
        CONTROLLER
    }

    private static final Map<String, Reason> BY_CODE =
            Stream.of(values()).collect(toMap(Reason::code, reason -> reason));

    @SuppressWarnings("ImmutableEnumChecker") // Set.of makes it immutable.
    private final Set<Use> uses;

    private final String code;

    Reason(Use... uses) {
        this.uses = Set.of(uses);
        this.code = Stream.of(name().split("_", -1))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(joining());
    }

    /** Returns nothing if the code is absent, or unknown to this release. */
    public static Optional<Reason> of(@Nullable String code) {
        return Optional.ofNullable(code).map(BY_CODE::get);
    }

    /** Returns the reason as a report spells it, such as {@code NameTaken}. */
    public String code() {
        return code;
    }

    /** Returns whether a report's code is this reason. */
    public boolean matches(@Nullable String code) {
        return this.code.equals(code);
    }

    public boolean isUsedIn(Use use) {
        return uses.contains(use);
    }
}
