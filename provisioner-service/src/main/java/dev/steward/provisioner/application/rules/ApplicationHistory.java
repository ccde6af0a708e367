package dev.steward.provisioner.application.rules;

import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.version.VersionRules;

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
        VolumeHistory volumes,
        PasswordHistory password,
        RepairHistory repairs,
        TemplateHistory templates) {
    public static final ApplicationHistory NONE = new ApplicationHistory(
            0, 0, VolumeHistory.NONE, PasswordHistory.NONE, RepairHistory.NONE, TemplateHistory.NONE);

    /** Returns the history with the observation that is about to be reported. */
    ApplicationHistory observing(DesiredApplication desired, ApplicationStage stage, ObservedApplication observed) {
        ApplicationEvents events = desired.events();
        ApplicationRemoved removal = events.removed();
        ApplicationHistory known = this;
        if (desired.model().destroying()) {
            known = NONE;
        } else if (VersionRules.version(removal) != removed || events.currentRemoval() != null) {
            known = afterRemoval(RemovalPlanner.erases(removal));
        }
        long version = VersionRules.version(events.desired());
        boolean isNewSpecification = version != specified;
        VolumeHistory knownVolumes = isNewSpecification ? known.volumes.withoutLosses() : known.volumes;
        PasswordHistory knownPassword = isNewSpecification ? known.password.withoutLoss() : known.password;
        RepairHistory knownRepairs = isNewSpecification ? RepairHistory.NONE : known.repairs;
        boolean isManaged = desired.specification() != null && !events.isStatusOnly() && !stage.isRemoval();
        return isManaged
                ? new ApplicationHistory(
                        version,
                        VersionRules.version(removal),
                        knownVolumes.observing(observed.claims()),
                        knownPassword.observing(desired, observed),
                        knownRepairs.observing(events, observed),
                        known.templates.observing(observed))
                : new ApplicationHistory(
                        version,
                        VersionRules.version(removal),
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
                erasing ? VolumeHistory.NONE : volumes,
                PasswordHistory.NONE,
                RepairHistory.NONE,
                TemplateHistory.NONE);
    }

    ApplicationHistory with(RepairHistory next) {
        return new ApplicationHistory(specified, removed, volumes, password, next, templates);
    }
}
