package dev.steward.bench;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** One measured quantity: each contender's value in each round. */
record BenchmarkMeasurement(String name, String unit, Map<String, List<Double>> rounds) {
    static final String STEWARD = "steward";
    static final String FLOOR = "floor";
    static final String PEER = "peer";

    BenchmarkMeasurement(String name, String unit) {
        this(name, unit, new LinkedHashMap<>());
    }

    static BenchmarkMeasurement single(String name, String unit, double value) {
        var measurement = new BenchmarkMeasurement(name, unit);
        measurement.add(STEWARD, value);
        return measurement;
    }

    void add(String contender, double value) {
        System.out.printf(Locale.ROOT, "  %s, %s: %.1f %s%n", name, contender, value, unit);
        rounds.computeIfAbsent(contender, _ -> new ArrayList<>()).add(value);
    }

    static double percentile(Collection<Double> values, int percent) {
        return values.stream().sorted().toList().get(Math.ceilDiv(values.size() * percent, 100) - 1);
    }

    ObjectNode json() {
        ObjectNode json = JsonMapper.shared()
                .createObjectNode()
                .putNull(STEWARD)
                .putNull(FLOOR)
                .putNull(PEER)
                .put("unit", unit);
        rounds.forEach((contender, values) -> json.put(contender, percentile(values, 50)));
        return json.putPOJO("rounds", rounds);
    }

    @Override
    public String toString() {
        return rounds.entrySet().stream()
                .map(each -> String.format(
                        Locale.ROOT,
                        "%s %.2f (%.2f to %.2f)",
                        each.getKey(),
                        percentile(each.getValue(), 50),
                        Collections.min(each.getValue()),
                        Collections.max(each.getValue())))
                .collect(joining(", ", name + " in " + unit + ": ", ""));
    }
}
