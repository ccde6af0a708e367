package dev.steward.provisioner.application.rules;

import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.version.EventVersionPrecedence;

/**
 * What an application had when it was last reported. Steward compares with it to detect what others have deleted, changed or
 * rolled back since. The names of these components are the stored format.
 *
 * @param specified the version of the {@code desired} at that time
 * @param removed the version of the highest removal at that time, or 0
 */
public record ApplicationHistory(
        long specified,
        long removed,
        PvcBindingHistory volumes,
        AgentPasswordHistory password,
        DriftRepairHistory repairs,
        PodTemplateHistory templates) {
    public static final ApplicationHistory NONE = new ApplicationHistory(
            0, 0, PvcBindingHistory.NONE, AgentPasswordHistory.NONE, DriftRepairHistory.NONE, PodTemplateHistory.NONE);

    /** Returns the history with the observation that is about to be reported. */
    ApplicationHistory observing(DesiredApplication desired, ApplicationStage stage, ObservedApplication observed) {
        LatestApplicationEvents events = desired.events();
        ApplicationRemoved removal = events.removed();
        ApplicationHistory known = this;
        // A removal that waits for the model to run has deleted nothing, and a newer specification may yet supersede
        // it.
        boolean isRemovalHeld = stage == ApplicationStage.DEPLOYED && (desired.isPaused() || desired.isSuspended());
        if (desired.model().destroying()) {
            known = NONE;
        } else if (!isRemovalHeld
                && (EventVersionPrecedence.version(removal) != removed || events.currentRemoval() != null)) {
            known = afterRemoval(ApplicationRemovalPlanner.erases(removal));
        }
        long version = EventVersionPrecedence.version(events.desired());
        boolean isNewSpecification = version != specified;
        PvcBindingHistory knownVolumes = isNewSpecification ? known.volumes.withoutLosses() : known.volumes;
        AgentPasswordHistory knownPassword = isNewSpecification ? known.password.withoutLoss() : known.password;
        DriftRepairHistory knownRepairs = isNewSpecification
                ? DriftRepairHistory.NONE
                : desired.isPaused() ? known.repairs.outsideAFight() : known.repairs;
        boolean isManaged = desired.specification() != null && !events.isStatusOnly() && !stage.isRemoval();
        return isManaged
                ? new ApplicationHistory(
                        version,
                        EventVersionPrecedence.version(removal),
                        knownVolumes.observing(observed.claims()),
                        knownPassword.observing(desired, observed),
                        knownRepairs.observing(events, observed),
                        known.templates.observing(observed))
                : new ApplicationHistory(
                        version,
                        EventVersionPrecedence.version(removal),
                        knownVolumes,
                        knownPassword,
                        knownRepairs,
                        known.templates);
    }

    /** Forgets all but the claims after a removal, so that what Steward deleted itself is not reported as lost. */
    ApplicationHistory afterRemoval(boolean erasing) {
        return new ApplicationHistory(
                specified,
                removed,
                erasing ? PvcBindingHistory.NONE : volumes,
                AgentPasswordHistory.NONE,
                DriftRepairHistory.NONE,
                PodTemplateHistory.NONE);
    }

    ApplicationHistory with(DriftRepairHistory next) {
        return new ApplicationHistory(specified, removed, volumes, password, next, templates);
    }
}
