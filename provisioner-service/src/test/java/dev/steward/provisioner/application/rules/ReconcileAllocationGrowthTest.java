package dev.steward.provisioner.application.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.steward.events.EventLimits;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.Specification;
import dev.steward.kubernetes.ResourceNames;
import java.lang.management.ManagementFactory;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Counts the bytes that rendering, comparing, planning and reporting allocate, which no other load can disturb. */
class ReconcileAllocationGrowthTest {
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    @Test
    void variables() {
        assertLinear("variables", 19_000, count -> withContainer("\"env\": {" + items(count, "\"V%d\": \"1\"") + "}"));
    }

    @Test
    void ports() {
        assertLinear("ports", 19_000, count -> withContainer("\"ports\": [" + items(count, "%d") + "]"));
    }

    @Test
    void objects() {
        assertLinear(
                "objects",
                EventLimits.OBJECTS,
                count -> TestManifests.running(IntStream.range(0, count)
                        .mapToObj(i -> TestManifests.deployment("web" + i, "web:1", ""))
                        .toArray(String[]::new)));
    }

    @Test
    void unitsWithClaims() {
        assertLinear("units with 4 claims", EventLimits.SCALE, units -> {
            var app = new ApplicationFixture(
                    units, "\"storage\": [" + items(4, "{\"name\": \"s%d\", \"size\": \"1Gi\"}") + "]");
            for (int unit = 0; unit < units; unit++) {
                app.pod(unit, true, Unit.Status.RUNNING);
                for (int storage = 1; storage <= 4; storage++) {
                    String name =
                            ResourceNames.claimTemplate(SampleApplicationEvents.DB, "s" + storage) + "-db-" + unit;
                    app.claim(name, "1Gi", "1Gi", true, UnaryOperator.identity());
                }
            }
            return app;
        });
    }

    private static void assertLinear(String what, int size, IntFunction<ApplicationFixture> app) {
        app.apply(size / 10).report();

        long ofATenth = allocated(size / 10 + " " + what, app.apply(size / 10));

        assertThat(allocated(size + " " + what, app.apply(size))).isLessThan(15 * ofATenth);
    }

    private static long allocated(String what, ApplicationFixture app) {
        long bytesBefore = THREADS.getCurrentThreadAllocatedBytes();
        long timeBefore = THREADS.getCurrentThreadCpuTime();
        app.report();
        long bytes = THREADS.getCurrentThreadAllocatedBytes() - bytesBefore;
        long time = THREADS.getCurrentThreadCpuTime() - timeBefore;
        System.out.printf("%s: %d KB allocated, %d ms of CPU%n", what, bytes / 1000, time / 1_000_000);
        return bytes;
    }

    private static ApplicationFixture withContainer(String fields) {
        String json = "{\"containers\": [{\"name\": \"db\", \"image\": \"db:1\", " + fields + "}]}";
        return new ApplicationFixture(new ApplicationDesired(
                        SampleApplicationEvents.MODEL,
                        SampleApplicationEvents.DB,
                        1,
                        1,
                        Json.read(json, Specification.class)))
                .applied();
    }

    private static String items(int count, String format) {
        return IntStream.rangeClosed(1, count).mapToObj(format::formatted).collect(joining(","));
    }
}
