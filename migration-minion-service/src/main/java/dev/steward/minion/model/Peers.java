package dev.steward.minion.model;

import java.util.ArrayList;
import java.util.List;

/** Which of the services that write to Kubernetes are deployed. */
public record Peers(boolean provisioner, boolean undertaker) {

    /** Those that have not said that they obey this lock. */
    List<String> notObeying(long epoch, Model model) {
        var names = new ArrayList<String>();
        if (epoch != 0
                && provisioner
                && (model.workloads() == null || model.workloads().obeyedEpoch() != epoch)) {
            names.add("provisioner");
        }
        if (epoch != 0 && undertaker && (model.life() == null || model.life().obeyedEpoch() != epoch)) {
            names.add("undertaker");
        }
        return names;
    }
}
