package dev.steward.cli;

import dev.steward.cli.state.KnownApplication;
import dev.steward.cli.state.Lookup;
import dev.steward.cli.state.Moment;
import dev.steward.cli.state.World;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.report.Warning;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Reports of an application that has only objects. */
public final class ObjectReports {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");

    private ObjectReports() {}

    /** Makes shop/web known, with a warning and with the status and message of its first object. */
    public static KnownApplication report(World world, String reason, ObjectStatus... objects) {
        world.note(new Moment(Instant.EPOCH, new ModelCreated(MODEL, 1, new ModelName("shop"), false, null, null)));
        world.note(new Moment(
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
        return new Lookup(world).application("shop/web");
    }
}
