package dev.steward.sandbox.demo;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Report;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.Controller;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Sends the events of one model and waits for their reports. Each wait is for a report that reflects the last event
 * that was sent about its subject: the model, an application or the migration.
 */
public final class ModelDriver {
    private final EventAndReportClient platform;
    private final ModelUuid uuid = new ModelUuid(UUID.randomUUID().toString());
    private final ModelName name;
    private final Map<String, Long> applicationVersions = new HashMap<>();
    private long modelVersion;
    private long migrationVersion;

    public ModelDriver(EventAndReportClient platform, String name) {
        this.platform = platform;
        this.name = new ModelName(name);
    }

    public ModelUuid uuid() {
        return uuid;
    }

    public ModelName name() {
        return name;
    }

    public void send(LongFunction<Event> event) {
        modelVersion = platform.send(event);
    }

    public void create(@Nullable Controller controller) {
        send(version -> new ModelCreated(uuid, version, name, false, controller, null));
    }

    /** Sends {@code model.created}. The guard rails are JSON text. */
    public void createWith(String guardRails) {
        createWith(null, guardRails);
    }

    public void createWith(@Nullable Controller controller, String guardRails) {
        send(version -> new ModelCreated(
                uuid, version, name, false, controller, null, null, Json.read(guardRails, GuardRails.class)));
    }

    public void changeState(ModelRunState state) {
        send(version -> new ModelStateChanged(uuid, version, state));
    }

    public void retire(Instant notBefore, @Nullable ModelStorage storage) {
        send(version -> new ModelDying(uuid, version, false, null, storage, null, notBefore));
    }

    public void restore() {
        send(version -> new ModelRestored(uuid, version));
    }

    public void destroy(@Nullable ModelStorage storage) {
        send(version -> new ModelDying(uuid, version, false, null, storage, null));
    }

    public void forceDestroy(int timeoutSeconds, @Nullable ModelStorage storage) {
        send(version -> new ModelDying(uuid, version, true, Duration.ofSeconds(timeoutSeconds), storage, null));
    }

    /** Sends {@code application.desired}. The specification is JSON text. */
    public void deploy(String application, @Nullable Integer scale, String specification) {
        sendAbout(
                application,
                version -> new ApplicationDesired(
                        uuid,
                        new ApplicationName(application),
                        version,
                        scale,
                        Json.read(specification, Specification.class)));
    }

    public void scale(String application, int scale) {
        sendAbout(
                application, version -> new ApplicationScaled(uuid, new ApplicationName(application), version, scale));
    }

    public void remove(String application, ApplicationStorage storage) {
        sendAbout(
                application,
                version -> new ApplicationRemoved(uuid, new ApplicationName(application), version, storage));
    }

    public void enterPhase(String migration, Phase phase, Controller target, AgentTag... selfRun) {
        migrationVersion = platform.send(version -> new MigrationPhaseChanged(
                uuid, version, new MigrationId(name + ":" + migration), phase, target, List.of(selfRun)));
    }

    public ModelStatus await(ModelStatus.Status status) {
        return awaitModel(status.word(), report -> report.status() == status);
    }

    /** Waits until the model is removed and the undertaker has finished sweeping up after it. */
    public ModelStatus awaitSwept() {
        return awaitModel(
                "the sweep", report -> report.status() == ModelStatus.Status.REMOVED && report.reason() == null);
    }

    public ModelStatus awaitModel(String what, Predicate<ModelStatus> test) {
        return platform.await(
                ModelStatus.class, uuid, "the model: " + what, test.and(report -> reflects(report, modelVersion)));
    }

    public ApplicationStatus await(String application, ApplicationStatus.Status status) {
        return awaitApplication(application, status.word(), report -> report.status() == status);
    }

    public ApplicationStatus awaitReason(String application, Reason reason) {
        return awaitApplication(application, reason.code(), report -> reason.matches(report.reason()));
    }

    public ApplicationStatus awaitApplication(String application, String what, Predicate<ApplicationStatus> test) {
        long version = applicationVersions.getOrDefault(application, 0L);
        return platform.await(
                ApplicationStatus.class,
                uuid + "/" + application,
                application + ": " + what,
                test.and(report -> reflects(report, version)));
    }

    public MigrationStatus await(MigrationStatus.Outcome outcome) {
        return awaitMigration(outcome.word(), report -> report.outcome() == outcome);
    }

    public MigrationStatus awaitMigration(String what, Predicate<MigrationStatus> test) {
        return platform.await(
                MigrationStatus.class,
                uuid,
                "the migration: " + what,
                test.and(report -> reflects(report, migrationVersion)));
    }

    /** Accepts any report if the version is 0, which means that this driver has sent nothing about the subject. */
    private static boolean reflects(Report report, long version) {
        return version == 0 || EventAndReportClient.reflects(report, version);
    }

    private void sendAbout(String application, LongFunction<Event> event) {
        applicationVersions.put(application, platform.send(event));
    }
}
