package dev.steward.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Runs the named benchmarks, or all of them, each on fresh servers. Their results replace earlier ones in
 * {@code target/bench.json}.
 */
public final class BenchmarkRunner {
    // Fewer rounds or contenders save time while tuning.
    static final int ROUNDS = Integer.getInteger("steward.rounds", 3);
    static final List<String> CONTENDERS = List.of(
            System.getProperty("steward.contenders", "floor,steward,peer").split(",", -1));

    private static final Path RESULTS = Path.of("target", "bench.json");

    private interface Benchmark {
        List<BenchmarkMeasurement> run(BenchmarkTestbed testbed) throws Exception;
    }

    private BenchmarkRunner() {}

    public static void main(String[] args) throws Exception {
        var all = new LinkedHashMap<String, Benchmark>();
        all.put("events", testbed -> new EventsBenchmark(testbed).throughput());
        all.put("latency", testbed -> new EventsBenchmark(testbed).latency());
        all.put("provision", testbed -> new ProvisionBenchmark(testbed).provision());
        all.put("migrate", ModelMigrationBenchmark::run);
        all.put("destroy", testbed -> new ProvisionBenchmark(testbed).destroy());
        all.put("scale", ScaleBenchmark::applications);
        all.put("scale-migrate", ScaleBenchmark::migrations);
        all.put("idle", ScaleBenchmark::idle);
        all.put("fairness", FairnessAndReplicasBenchmark::fairness);
        all.put("replicas", FairnessAndReplicasBenchmark::replicas);
        all.put("footprint", FootprintBenchmark::run);
        List<String> names = args.length == 0 ? List.copyOf(all.keySet()) : List.of(args);
        if (!all.keySet().containsAll(names)) {
            System.err.println(
                    "Usage: steward bench [NAME]...\nThe names are " + String.join(", ", all.keySet()) + ".");
            System.exit(2);
        }
        for (String name : names) {
            System.out.println(name);
            try (var testbed = new BenchmarkTestbed(name)) {
                requireNonNull(all.get(name)).run(testbed).forEach(BenchmarkRunner::record);
            }
        }
        System.exit(0);
    }

    private static void record(BenchmarkMeasurement measurement) {
        System.out.println(measurement);
        JsonMapper json = JsonMapper.shared();
        ObjectNode results = Files.exists(RESULTS) ? (ObjectNode) json.readTree(RESULTS) : json.createObjectNode();
        results.set(measurement.name(), measurement.json());
        json.writerWithDefaultPrettyPrinter().writeValue(RESULTS, results);
    }
}
