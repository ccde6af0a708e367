package dev.steward.updater.controller.rules;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.value.ControllerUuid;
import java.util.List;
import java.util.Map;

/**
 * Plans the report about an external controller. The report is the whole plan, since the updater writes to no outside
 * system, and its watchers have already stored what they observed.
 */
public final class JujuControllerReportPlanner {
    private JujuControllerReportPlanner() {}

    public static ExternalControllerStatus plan(
            ControllerUuid uuid, DesiredJujuController desired, ControllerState stored) {
        Map<String, Long> observed = Map.of("controller", desired.version());
        ExternalControllerAdded event = desired.toWatch().orElse(null);
        if (event == null) {
            return new ExternalControllerStatus(
                    0, observed, uuid, null, List.of(), null, ExternalControllerStatus.Status.REMOVED, null, "");
        }
        ControllerState state = stored.forEvent(event);
        return new ExternalControllerStatus(
                0,
                observed,
                uuid,
                event.alias(),
                state.addresses(),
                event.caCert(),
                state.status(),
                state.reason(),
                state.message());
    }
}
