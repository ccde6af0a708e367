package dev.steward.provisioner.application.rules;

import dev.steward.events.report.Filesystem;
import dev.steward.events.report.Unit;
import dev.steward.events.value.UnitName;
import dev.steward.provisioner.kinds.VolumeClaimTemplate;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/** Describes each unit for an application's report. */
final class UnitReportBuilder {
    private UnitReportBuilder() {}

    static List<Unit> of(LatestApplicationEvents events, ApplicationProgress progress, ObservedApplication observed) {
        Optional<ObservedObject> workload = observed.unitWorkload();
        int replicas = workload.map(ObservedObject::live)
                .map(WorkloadKindHandler::replicas)
                .orElse(0);
        boolean isSuspended = workload.filter(ObservedObject::isSuspended).isPresent();
        var filesystems = new HashMap<Integer, List<Filesystem>>();
        for (VolumeClaimTemplate template :
                workload.map(ObservedObject::liveStorage).orElse(List.of())) {
            observed.claims()
                    .of(template)
                    .forEach(claim -> filesystems
                            .computeIfAbsent(claim.ordinal(), _ -> new ArrayList<>())
                            .add(claim.asFilesystem(template)));
        }
        return observed.units().stream()
                .map(pod -> {
                    DepartingUnit departure =
                            progress.departureOf(pod.ordinal()).orElse(null);
                    Unit.Life life = departure != null && departure.isDead(events)
                            ? Unit.Life.DEAD
                            : departure != null || (pod.ordinal() >= replicas && !isSuspended)
                                    ? Unit.Life.DYING
                                    : Unit.Life.ALIVE;
                    return new Unit(
                            UnitName.of(observed.name(), pod.ordinal()),
                            life,
                            departure == null ? null : departure.dyingVersion(),
                            pod.status(),
                            pod.message(),
                            pod.address(),
                            pod.ports(),
                            filesystems.getOrDefault(pod.ordinal(), List.of()));
                })
                .toList();
    }
}
