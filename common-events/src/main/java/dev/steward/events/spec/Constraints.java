package dev.steward.events.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.steward.events.check.Copy;
import dev.steward.events.check.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which nodes may run the units.
 *
 * @param arch The processor architecture, such as {@code amd64} or {@code arm64}.
 * @param zones Any one of these zones will do.
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Constraints(@Nullable String arch, List<String> zones) {
    public Constraints {
        if (arch != null) {
            Syntax.DNS_LABEL.check("arch", arch);
        }
        zones = Copy.distinct(zones);
        zones.forEach(zone -> Syntax.LABEL_VALUE.check("zones", zone));
    }
}
