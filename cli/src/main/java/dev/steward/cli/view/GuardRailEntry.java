package dev.steward.cli.view;

import dev.steward.events.spec.GuardRails;
import dev.steward.events.spec.ModelSecret;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One value of a model's guard rails.
 *
 * @param field the field of the definition, such as {@code quota} or {@code limits.max}
 * @param key the key within that field, or an empty string
 */
public record GuardRailEntry(String field, String key, String value) {
    public static List<GuardRailEntry> allOf(GuardRails rails) {
        var entries = new ArrayList<GuardRailEntry>();
        if (rails.network() != null) {
            entries.add(new GuardRailEntry("network", "", rails.network().word()));
        }
        entries.addAll(of("quota", rails.quota()));
        rails.limits().forEach((bound, amounts) -> entries.addAll(of("limits." + bound, amounts)));
        for (ModelSecret secret : rails.secrets()) {
            entries.add(new GuardRailEntry(
                    "secrets",
                    secret.name(),
                    secret.copyFrom() == null
                            ? "generate " + String.join(", ", secret.generate())
                            : "copy from " + secret.copyFrom()));
        }
        entries.addAll(of("labels", rails.labels()));
        entries.addAll(of("annotations", rails.annotations()));
        return List.copyOf(entries);
    }

    public String path() {
        return key.isEmpty() ? field : field + "." + key;
    }

    private static List<GuardRailEntry> of(String field, Map<String, String> values) {
        return values.entrySet().stream()
                .map(entry -> new GuardRailEntry(field, entry.getKey(), entry.getValue()))
                .toList();
    }
}
