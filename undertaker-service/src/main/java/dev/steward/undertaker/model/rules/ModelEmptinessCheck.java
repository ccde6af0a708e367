package dev.steward.undertaker.model.rules;

import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.undertaker.model.rules.ModelLifecyclePlan.Recheck;
import java.util.ArrayList;
import java.util.List;

/** Tells from the events whether a model is empty, and lists what must still go before it can. */
record ModelEmptinessCheck(ModelLifecyclePlanningContext context) {
    static final String APPLICATION = "Application";

    /** Returns the hosted models, the applications and the outside resources that the model still has. */
    List<ModelDestroyBlocker> contents() {
        var contents = new ArrayList<ModelDestroyBlocker>();
        for (HostedModel hosted : context.hosted()) {
            contents.add(
                    new ModelDestroyBlocker("Model", hosted.name().value(), "is still hosted, as " + hosted.uuid()));
        }
        for (ApplicationName application : applications()) {
            contents.add(new ModelDestroyBlocker(APPLICATION, application.value(), "is still there"));
        }
        ModelResourcesChanged outside = context.events().resources();
        if (outside != null) {
            outside.resources()
                    .forEach(it -> contents.add(new ModelDestroyBlocker(it.kind(), it.name(), "is still there")));
        }
        return contents;
    }

    /** Returns the contents, after the messages that must still arrive to confirm that there are no more. */
    List<ModelDestroyBlocker> blockers() {
        var blockers = new ArrayList<ModelDestroyBlocker>();
        LatestModelEvents events = context.events();
        ModelWorkloads workloads = events.workloads();
        if (context.provisionerDeployed()
                && context.hosted().isEmpty()
                && (workloads == null || !workloads.drained())) {
            blockers.add(new ModelDestroyBlocker("Service", "provisioner", "has not yet drained the model"));
        }
        Long awaited = context.dying().resourcesVersion();
        if (awaited != null && EventVersionPrecedence.version(events.resources()) < awaited) {
            blockers.add(new ModelDestroyBlocker(
                    "Event", "steward.model.resources-changed", "version " + awaited + " has not arrived"));
        }
        if (events.resources() == null && events.expired() != 0) {
            blockers.add(new ModelDestroyBlocker(
                    "Event",
                    "steward.model.resources-changed",
                    "version " + events.expired() + " expired while it waited for the model; send a higher one"));
        }
        blockers.addAll(contents());
        return blockers;
    }

    List<ApplicationName> applications() {
        ModelWorkloads workloads = context.events().workloads();
        return context.provisionerDeployed() && workloads != null ? workloads.allApplications() : List.of();
    }

    /** No event tells that a hosted model has gone, or that a finalizer holds an application's object. */
    Recheck recheck() {
        return context.hosted().isEmpty() && applications().isEmpty() ? Recheck.WHEN_WOKEN : Recheck.POLL;
    }

    /** Returns the condition of a dead or removed model that has nothing more to delete in Kubernetes. */
    ModelCondition ended(Status status) {
        return contents().isEmpty()
                ? ModelCondition.settled(status)
                : new ModelCondition(
                        status, Reason.NOT_EMPTY, "The model is " + status.word() + ", but not empty", List.of());
    }
}
