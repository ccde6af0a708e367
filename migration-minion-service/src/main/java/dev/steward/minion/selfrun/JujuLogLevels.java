package dev.steward.minion.selfrun;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Translates Juju's {@code loggingconfig} into Spring's {@code logging.level} properties. Steward's loggers get the level
 * of Juju's migration minion. The libraries' loggers are never changed, because their debug output could hold a password.
 *
 * @param ignored the entries that name no level
 */
record JujuLogLevels(Map<String, String> settings, List<String> ignored) {
    private static final String STEWARD_LOGGER = "dev.steward";
    private static final List<String> MINION_MODULE_PATH =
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

    static JujuLogLevels of(String config) {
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
        MINION_MODULE_PATH.stream()
                .map(levels::get)
                .filter(Objects::nonNull)
                .forEachOrdered(level -> settings.put("logging.level." + STEWARD_LOGGER, level));
        levels.forEach((module, level) -> {
            if (module.equals(STEWARD_LOGGER) || module.startsWith(STEWARD_LOGGER + ".")) {
                settings.put("logging.level." + module, level);
            }
        });
        return new JujuLogLevels(settings, ignored);
    }
}
