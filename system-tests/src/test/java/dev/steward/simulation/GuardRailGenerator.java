package dev.steward.simulation;

import dev.steward.events.spec.GuardRails;
import dev.steward.events.spec.ModelNetwork;
import dev.steward.events.spec.ModelSecret;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Generates guard rails from so few values that a later event often keeps, changes, drops or brings back each of them. */
final class GuardRailGenerator {
    /** All labels and annotations have this prefix. */
    static final String PREFIX = "example.com/";

    static final String GENERATED = "tokens";
    static final String SOURCE_NAMESPACE = "vault";
    static final String SOURCE = "registry";

    private GuardRailGenerator() {}

    static GuardRails generate(SeededRandom random) {
        var secrets = new ArrayList<ModelSecret>();
        if (random.oneIn(2)) {
            secrets.add(new ModelSecret(GENERATED, random.oneIn(2) ? List.of("user") : List.of("user", "admin"), null));
        }
        if (random.oneIn(4)) {
            secrets.add(new ModelSecret("pull", List.of(), SOURCE));
        }
        return new GuardRails(
                entry(random, PREFIX + "tier"),
                entry(random, PREFIX + "owner"),
                entry(random, "pods"),
                random.oneIn(2) ? Map.of() : Map.of("max", entry(random, "cpu")),
                random.oneIn(2) ? null : random.among(List.of(ModelNetwork.values())),
                secrets);
    }

    private static Map<String, String> entry(SeededRandom random, String key) {
        return random.oneIn(3) ? Map.of() : Map.of(key, random.oneIn(2) ? "20" : "30");
    }
}
