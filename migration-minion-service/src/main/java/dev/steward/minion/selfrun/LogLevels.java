package dev.steward.minion.selfrun;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Juju's {@code loggingconfig} as Spring's settings. It governs Steward's own loggers, which stand where Juju's migration
 * minion does, and never the libraries', whose debug output could hold a password.
 *
 * @param ignored the entries that name no level
 */
record LogLevels(Map<String, String> settings, List<String> ignored) {
    private static final String OURS = "dev.steward";
    private static final List<String> ANCESTORS =
            List.of("<root>", "juju", "juju.worker", "juju.worker.migrationminion");
    private static final Map<String, String> LEVELS = Map.of(
            "TRACE",
            "TRACE",
            "DEBUG",
            "DEBUG",
            "INFO",
            "INFO",
            "WARN",
            "WARN",
            "WARNING",
            "WARN",
            "ERROR",
            "ERROR",
            "CRITICAL",
            "ERROR");

    static LogLevels of(String config) {
        var levels = new HashMap<String, String>();
        var ignored = new ArrayList<String>();
        for (String entry : config.split("[;:,]", -1)) {
            int equals = entry.indexOf('=');
            String module = equals < 0 ? "<root>" : entry.substring(0, equals).strip();
            String word = entry.substring(equals + 1).strip().toUpperCase(Locale.ROOT);
            String level = LEVELS.get(word);
            if (level != null) {
                levels.put(module, level);
            } else if (!entry.isBlank() && !word.equals("UNSPECIFIED")) {
                ignored.add(entry.strip());
            }
        }
        var settings = new HashMap<String, String>();
        ANCESTORS.stream()
                .map(levels::get)
                .filter(Objects::nonNull)
                .forEachOrdered(level -> settings.put("logging.level." + OURS, level));
        levels.forEach((module, level) -> {
            if (module.equals(OURS) || module.startsWith(OURS + ".")) {
                settings.put("logging.level." + module, level);
            }
        });
        return new LogLevels(settings, ignored);
    }
}
