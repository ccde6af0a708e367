package dev.steward.cli;

import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.NameLookup;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.client.readmodel.TimestampedEventPayload;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.report.Warning;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds reports about the model shop for tests. */
public final class SampleStatusReports {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");

    private SampleStatusReports() {}

    /** Adds shop/web to the read model, with a warning and with the status and message of its first object. */
    public static ApplicationProjection report(ReadModel readModel, String reason, ObjectStatus... objects) {
        readModel.add(new TimestampedEventPayload(
                Instant.EPOCH, new ModelCreated(MODEL, 1, new ModelName("shop"), false, null, null)));
        readModel.add(new TimestampedEventPayload(
                Instant.EPOCH,
                new ApplicationStatus(
                        1,
                        Map.of("application", 1L),
                        MODEL,
                        new ApplicationName("web"),
                        objects[0].status(),
                        reason,
                        objects[0].message(),
                        2,
                        1,
                        List.of(),
                        false,
                        List.of(),
                        null,
                        List.of(),
                        List.of(objects),
                        List.of("nginx:1"),
                        List.of(new Warning("ScaleIgnored", "It has several workloads.", Instant.EPOCH)))));
        return new NameLookup(readModel).application("shop/web");
    }

    /** Adds shop/db to the read model as an active application with one warning. */
    public static ApplicationProjection activeWithWarning(ReadModel readModel, String reason) {
        readModel.add(new TimestampedEventPayload(
                Instant.EPOCH,
                new ModelStatus(
                        1,
                        Map.of(),
                        MODEL,
                        new ModelName("shop"),
                        ModelStatus.Status.AVAILABLE,
                        null,
                        "",
                        List.of(),
                        List.of(),
                        null,
                        null,
                        Map.of(),
                        List.of())));
        ApplicationProjection db = readModel.model(MODEL).application(new ApplicationName("db"));
        readModel.add(new TimestampedEventPayload(
                Instant.EPOCH,
                withoutObjects(
                        db,
                        ApplicationStatus.Status.ACTIVE,
                        null,
                        List.of(new Warning(reason, "Look.", Instant.EPOCH)))));
        return db;
    }

    /** Adds the model shop to the read model as removed, with these volumes left behind. */
    public static ModelProjection removedModel(ReadModel readModel, String... volumes) {
        List<Resource> leftovers = Stream.of(volumes)
                .map(volume -> new Resource("PersistentVolume", volume))
                .toList();
        readModel.add(new TimestampedEventPayload(
                Instant.EPOCH,
                new ModelStatus(
                        1,
                        Map.of(),
                        MODEL,
                        new ModelName("shop"),
                        ModelStatus.Status.REMOVED,
                        null,
                        "",
                        List.of(),
                        leftovers,
                        null,
                        null,
                        Map.of(),
                        List.of())));
        return readModel.model(MODEL);
    }

    /** Returns a report that reflects version 1 of the application. */
    public static ApplicationStatus withoutObjects(
            ApplicationProjection application, ApplicationStatus.Status status, String reason, List<Warning> warnings) {
        return new ApplicationStatus(
                1,
                Map.of("application", 1L),
                application.model().uuid(),
                application.name(),
                status,
                reason,
                "",
                1,
                1,
                List.of(),
                false,
                List.of(),
                null,
                List.of(),
                List.of(),
                List.of(),
                warnings);
    }
}
