package dev.steward.minion.migration.rules;

import java.util.ArrayList;
import java.util.List;

/** Which of the services that write to Kubernetes are deployed. The minion waits only for those. */
public record DeployedPeerServices(boolean provisioner, boolean undertaker) {
    /** Returns the names of the deployed services that have not yet said that they obey the lock of this epoch. */
    List<String> notObeying(long epoch, DesiredMigration desired) {
        if (epoch == 0) {
            return List.of();
        }
        var names = new ArrayList<String>();
        if (provisioner && (desired.workloads() == null || desired.workloads().obeyedEpoch() != epoch)) {
            names.add("provisioner");
        }
        if (undertaker && (desired.life() == null || desired.life().obeyedEpoch() != epoch)) {
            names.add("undertaker");
        }
        return List.copyOf(names);
    }
}
