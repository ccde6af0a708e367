package dev.steward.events;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.input.UnitDead;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Ties each CloudEvents {@code type} to its topic and to the record that holds its data. */
public enum MessageType {
    MODEL_CREATED("steward.model.created", Topic.MODELS, ModelCreated.class),
    MODEL_STATE_CHANGED("steward.model.state-changed", Topic.MODELS, ModelStateChanged.class),
    MODEL_DYING("steward.model.dying", Topic.MODELS, ModelDying.class),
    MODEL_RESTORED("steward.model.restored", Topic.MODELS, ModelRestored.class),
    MODEL_RESOURCES_CHANGED("steward.model.resources-changed", Topic.MODELS, ModelResourcesChanged.class),
    MODEL_RELEASED("steward.model.released", Topic.MODELS, ModelReleased.class),
    APPLICATION_DESIRED("steward.application.desired", Topic.APPLICATIONS, ApplicationDesired.class),
    APPLICATION_SCALED("steward.application.scaled", Topic.APPLICATIONS, ApplicationScaled.class),
    APPLICATION_REMOVED("steward.application.removed", Topic.APPLICATIONS, ApplicationRemoved.class),
    UNIT_DEAD("steward.unit.dead", Topic.APPLICATIONS, UnitDead.class),
    MIGRATION_PHASE_CHANGED("steward.migration.phase-changed", Topic.MIGRATIONS, MigrationPhaseChanged.class),
    EXTERNAL_CONTROLLER_ADDED(
            "steward.external-controller.added", Topic.EXTERNAL_CONTROLLERS, ExternalControllerAdded.class),
    EXTERNAL_CONTROLLER_REMOVED(
            "steward.external-controller.removed", Topic.EXTERNAL_CONTROLLERS, ExternalControllerRemoved.class),
    MODEL_STATUS("steward.model.status", Topic.MODEL_REPORTS, ModelStatus.class),
    APPLICATION_STATUS("steward.application.status", Topic.APPLICATION_REPORTS, ApplicationStatus.class),
    MIGRATION_REPORTED("steward.migration.reported", Topic.MIGRATION_REPORTS, MigrationReported.class),
    MIGRATION_STATUS("steward.migration.status", Topic.MIGRATION_REPORTS, MigrationStatus.class),
    EXTERNAL_CONTROLLER_STATUS(
            "steward.external-controller.status", Topic.EXTERNAL_CONTROLLER_REPORTS, ExternalControllerStatus.class),
    MODEL_LIFE("steward.internal.life", Topic.LIFE, ModelDestroyState.class),
    MODEL_LOCK("steward.internal.lock", Topic.LOCK, ModelMigrationLock.class),
    MODEL_WORKLOADS("steward.internal.workloads", Topic.WORKLOADS, ModelWorkloads.class);

    private static final Map<Class<?>, MessageType> BY_CLASS =
            Stream.of(values()).collect(toMap(MessageType::dataClass, type -> type));

    private static final Map<String, MessageType> BY_TYPE =
            Stream.of(values()).collect(toMap(MessageType::type, type -> type));

    private final String type;
    private final Topic topic;
    private final Class<? extends Message> dataClass;

    MessageType(String type, Topic topic, Class<? extends Message> dataClass) {
        this.type = type;
        this.topic = topic;
        this.dataClass = dataClass;
    }

    /** Throws {@link IllegalArgumentException} if the message is not one of the records listed here. */
    public static MessageType of(Message message) {
        return Optional.ofNullable(BY_CLASS.get(message.getClass()))
                .orElseThrow(() -> new IllegalArgumentException(message.getClass() + " has no message type"));
    }

    /** Returns the constant that has exactly this {@link #type()}. */
    public static Optional<MessageType> named(String type) {
        return Optional.ofNullable(BY_TYPE.get(type));
    }

    /** Returns the CloudEvents {@code type}, which does not change with the topic prefix. */
    public String type() {
        return type;
    }

    public Topic topic() {
        return topic;
    }

    public Class<? extends Message> dataClass() {
        return dataClass;
    }
}
