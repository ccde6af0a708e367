package dev.steward.events.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.check.NameValidationPattern;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Restricts the nodes on which the units may run.
 *
 * @param arch The processor architecture, such as {@code amd64} or {@code arm64}.
 * @param zones A unit may run in any of these zones.
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Constraints(@Nullable String arch, List<String> zones) {
    public Constraints {
        if (arch != null) {
            NameValidationPattern.DNS_LABEL.check("arch", arch);
        }
        zones = ImmutableCopy.distinct(zones);
        zones.forEach(zone -> NameValidationPattern.LABEL_VALUE.check("zones", zone));
    }
}
