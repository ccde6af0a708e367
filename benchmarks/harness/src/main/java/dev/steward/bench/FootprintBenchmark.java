package dev.steward.bench;

import dev.steward.sandbox.ServiceAotCacheBuilder;
import dev.steward.sandbox.StewardService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Measures each service's start time and memory, and the calls and statements for a thousand applications of one
 * unit.
 */
final class FootprintBenchmark {
    static final String AUDIT_POLICY = """
            apiVersion: audit.k8s.io/v1
            kind: Policy
            omitStages: [ResponseStarted, ResponseComplete]
            rules: [{level: Metadata}]
            """;

    private FootprintBenchmark() {}

    static List<BenchmarkMeasurement> run(BenchmarkTestbed testbed) throws Exception {
        // From here on PostgreSQL logs each statement, without its parameters.
        testbed.execute(
                "steward",
                "ALTER DATABASE steward SET log_statement = 'all'; ALTER DATABASE steward SET log_parameter_max_length = 0");
        var steward = new StewardUnderTest(testbed, 256, Map.of());
        Path trained = ServiceAotCacheBuilder.of(StewardUnderTest.CHECKOUT);
        var measurements = new ArrayList<BenchmarkMeasurement>();
        var running = new EnumMap<StewardService, BenchmarkedJvmProcess>(StewardService.class);
        for (StewardService service : StewardService.values()) {
            var start = new BenchmarkMeasurement("start-" + service, "s");
            var cached = new BenchmarkMeasurement("aot-start-" + service, "s");
            // The first start also makes the topics and the tables.
            steward.launch(service).awaitReady();
            for (int round = 0; round < BenchmarkRunner.ROUNDS; round++) {
                steward.stopLast();
                cached.add(
                        BenchmarkMeasurement.STEWARD,
                        ParallelBenchmarkTasks.seconds(
                                () -> steward.launch(service, trained).awaitReady()));
                steward.stopLast();
                start.add(
                        BenchmarkMeasurement.STEWARD,
                        ParallelBenchmarkTasks.seconds(() ->
                                running.put(service, steward.launch(service).awaitReady())));
            }
            measurements.addAll(List.of(start, cached));
        }
        var fleet = new BenchmarkModelSet(steward, "shop", 100, 10, 1, null);
        long calls = calls(testbed);
        long statements = statements(testbed);
        fleet.deploy();
        testbed.awaitIdleQueues();
        double applications = fleet.applications.size();
        measurements.add(BenchmarkMeasurement.single(
                "kubernetes-calls", "per application", (calls(testbed) - calls) / applications));
        measurements.add(BenchmarkMeasurement.single(
                "sql-statements", "per application", (statements(testbed) - statements) / applications));
        for (var each : running.entrySet()) {
            measurements.add(BenchmarkMeasurement.single(
                    "resident-" + each.getKey(), "MiB", each.getValue().residentMebibytes()));
        }
        return measurements;
    }

    private static long calls(BenchmarkTestbed testbed) throws IOException {
        return lines(testbed.dir.resolve("kubernetes/audit.log"), "\"userAgent\":\"steward\"");
    }

    private static long statements(BenchmarkTestbed testbed) throws IOException {
        return lines(testbed.dir.resolve("postgres/postgres.log"), "LOG: +(execute|statement)");
    }

    private static long lines(Path log, String pattern) throws IOException {
        try (Stream<String> lines = Files.lines(log)) {
            return lines.filter(Pattern.compile(pattern).asPredicate()).count();
        }
    }
}
