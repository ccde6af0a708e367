package dev.steward.bench;

import dev.steward.sandbox.SuiteService;
import dev.steward.sandbox.TrainedBuild;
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

    static List<Figure> run(Testbed testbed) throws Exception {
        // From here on PostgreSQL logs each statement, without its parameters.
        testbed.execute(
                "steward",
                "ALTER DATABASE steward SET log_statement = 'all'; ALTER DATABASE steward SET log_parameter_max_length = 0");
        var steward = new Steward(testbed, 256, Map.of());
        Path trained = TrainedBuild.of(Steward.CHECKOUT);
        var figures = new ArrayList<Figure>();
        var running = new EnumMap<SuiteService, Program>(SuiteService.class);
        for (SuiteService service : SuiteService.values()) {
            var start = new Figure("start-" + service, "s");
            var cached = new Figure("aot-start-" + service, "s");
            // The first start also makes the topics and the tables.
            steward.launch(service).ready();
            for (int round = 0; round < Bench.ROUNDS; round++) {
                steward.stopLast();
                cached.add(
                        Figure.STEWARD,
                        Work.seconds(() -> steward.launch(service, trained).ready()));
                steward.stopLast();
                start.add(
                        Figure.STEWARD,
                        Work.seconds(() ->
                                running.put(service, steward.launch(service).ready())));
            }
            figures.addAll(List.of(start, cached));
        }
        var fleet = new Fleet(steward, "shop", 100, 10, 1, null);
        long calls = calls(testbed);
        long statements = statements(testbed);
        fleet.deploy();
        testbed.awaitIdleQueues();
        double applications = fleet.applications.size();
        figures.add(Figure.single("kubernetes-calls", "per application", (calls(testbed) - calls) / applications));
        figures.add(
                Figure.single("sql-statements", "per application", (statements(testbed) - statements) / applications));
        for (var each : running.entrySet()) {
            figures.add(Figure.single(
                    "resident-" + each.getKey(), "MiB", each.getValue().residentMebibytes()));
        }
        return figures;
    }

    private static long calls(Testbed testbed) throws IOException {
        return lines(testbed.dir.resolve("kubernetes/audit.log"), "\"userAgent\":\"steward\"");
    }

    private static long statements(Testbed testbed) throws IOException {
        return lines(testbed.dir.resolve("postgres/postgres.log"), "LOG: +(execute|statement)");
    }

    private static long lines(Path log, String pattern) throws IOException {
        try (Stream<String> lines = Files.lines(log)) {
            return lines.filter(Pattern.compile(pattern).asPredicate()).count();
        }
    }
}
