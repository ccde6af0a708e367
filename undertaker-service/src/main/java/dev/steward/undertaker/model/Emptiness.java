package dev.steward.undertaker.model;

import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.version.VersionRules;
import java.util.ArrayList;
import java.util.List;

/** What must go before a model can, as the sender and the provisioner tell of it. */
record Emptiness(Life life) {
    static final String APPLICATION = "Application";

    /** Its hosted models, applications and outside resources. */
    List<Obstacle> present() {
        var present = new ArrayList<Obstacle>();
        for (Hosted hosted : life.hosted()) {
            present.add(new Obstacle("Model", hosted.name().value(), "is still hosted, as " + hosted.uuid()));
        }
        for (ApplicationName application : applications()) {
            present.add(new Obstacle(APPLICATION, application.value(), "is still there"));
        }
        ModelResourcesChanged outside = life.model().resources();
        if (outside != null) {
            outside.resources().forEach(it -> present.add(new Obstacle(it.kind(), it.name(), "is still there")));
        }
        return present;
    }

    /** Those, and whoever has yet to say that there are no more. */
    List<Obstacle> obstacles() {
        var obstacles = new ArrayList<Obstacle>();
        ModelWorkloads workloads = life.model().workloads();
        if (life.provisionerDeployed() && life.hosted().isEmpty() && (workloads == null || !workloads.drained())) {
            obstacles.add(new Obstacle("Service", "provisioner", "has not yet drained the model"));
        }
        Long awaited = life.dying().resourcesVersion();
        if (awaited != null && VersionRules.version(life.model().resources()) < awaited) {
            obstacles.add(new Obstacle(
                    "Event", "steward.model.resources-changed", "version " + awaited + " has not arrived"));
        }
        if (life.model().resources() == null && life.model().expired() != 0) {
            obstacles.add(new Obstacle(
                    "Event",
                    "steward.model.resources-changed",
                    "version " + life.model().expired() + " expired while it waited for the model; send a higher one"));
        }
        obstacles.addAll(present());
        return obstacles;
    }

    /** No event tells when a hosted model goes, or that a finalizer holds an application's object. */
    Decision.Next next() {
        return life.hosted().isEmpty() && applications().isEmpty() ? Decision.Next.WHEN_WOKEN : Decision.Next.SOON;
    }

    private List<ApplicationName> applications() {
        ModelWorkloads workloads = life.model().workloads();
        return life.provisionerDeployed() && workloads != null ? workloads.allApplications() : List.of();
    }
}
