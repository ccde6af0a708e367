package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Warning;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.provisioner.application.observe.AgentPasswords;
import dev.steward.simulation.DriftInjector.Drift;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Follows each application's reports as a reader would. Where they show a later volume or password in the place of an
 * earlier one, the warning must be there. Where nobody has given cause, it must not.
 */
final class DataLossWarningChecker {
    /** What the reports have shown since the application's last removal. */
    private static final class ReportedSoFar {
        final long removal;
        final Map<String, Long> uids = new HashMap<>();
        final Set<Reason> owedWarnings = new HashSet<>();
        final Set<String> activeTokens = new HashSet<>();
        final Set<String> passwordHashes = new HashSet<>();
        long specification;

        ReportedSoFar(long removal) {
            this.removal = removal;
        }

        /** UIDs rise, so a higher one in the same place shows that the object was replaced. */
        void note(String place, long uid, Reason warning) {
            if (uid > uids.getOrDefault(place, uid)) {
                owedWarnings.add(warning);
            }
            uids.merge(place, uid, Math::max);
        }
    }

    private final Map<String, ReportedSoFar> shown = new HashMap<>();
    private final Map<String, Long> firstSecretUidsByHash = new HashMap<>();
    private final Map<Long, String> hashesBySecretUid = new HashMap<>();
    /** The applications with a deleted claim that a finalizer has held. Their next deployment can see that claim go. */
    private final Set<String> withHeldClaim = new HashSet<>();
    /** The applications with a deleted Secret that a finalizer has held. */
    private final Set<String> withHeldSecret = new HashSet<>();

    /** The applications whose Secret Steward has begun to delete. */
    private final Set<String> withRemovedSecret = new HashSet<>();

    /** The applications that have been reported on while their model was paused, suspended or retired. */
    private final Set<String> onceHalted = new HashSet<>();

    private final List<SimulatedKubernetesWrite> unrecorded = new ArrayList<>();
    private final DriftInjector drift;
    private boolean wasRestored;

    DataLossWarningChecker(SimulatedCluster cluster, DriftInjector drift) {
        this.drift = drift;
        cluster.listeners.add(object -> {
            if (object.is(SimulatedObject.Kind.SECRET) && object.application != null) {
                String password = JujuAgentConfigSecret.password(
                                object.manifest.at("data").fields())
                        .orElseThrow();
                String hash = AgentPasswords.hash(password);
                hashesBySecretUid.put(object.uid, hash);
                // A Secret that is created again from a cached copy keeps its password, and that is no loss.
                firstSecretUidsByHash.putIfAbsent(hash, object.uid);
                if (object.terminating) {
                    withHeldSecret.add(object.applicationKey());
                }
            } else if (object.is(SimulatedObject.Kind.CLAIM) && object.terminating && object.hasFinalizer) {
                withHeldClaim.add(object.applicationKey());
            }
        });
    }

    /** Returns the message of the report's warning, or the empty text. */
    static String warning(ApplicationStatus report, Reason reason) {
        return report.warnings().stream()
                .filter(warning -> reason.matches(warning.reason()))
                .map(Warning::message)
                .findFirst()
                .orElse("");
    }

    void checkCauses(ApplicationStatus report, boolean isModelHalted) {
        if (isModelHalted) {
            onceHalted.add(report.key());
        }
        report.warnings()
                .forEach(warning -> require(
                        hasCause(Reason.of(warning.reason()).orElseThrow(), report.key()),
                        "No warning comes without a cause",
                        report));
        require(!Reason.CONTESTED.matches(report.reason()) || !drift.injected.isEmpty(), "No fight is made up", report);
    }

    /**
     * Checks a stored report against the earlier ones.
     *
     * @param token the specification's restart token, or null during and after a removal
     * @param specification the version of the highest {@code desired} that the report rests on
     * @param removal the version of the highest removal that the report rests on
     */
    void checkLosses(ApplicationStatus report, String token, long specification, long removal) {
        if (token == null) {
            shown.remove(report.key());
            return;
        }
        ReportedSoFar known = shown.compute(
                report.key(), (_, old) -> old != null && old.removal == removal ? old : new ReportedSoFar(removal));
        if (known.specification != specification) {
            known.specification = specification;
            known.owedWarnings.clear();
        }
        // A claim that no unit has yet shows only in the warning.
        known.uids.keySet().removeIf(warning(report, Reason.VOLUME_REPLACED)::contains);
        if (report.passwordHash() != null) {
            known.passwordHashes.add(report.passwordHash());
            known.note("the password", firstSecretUidsByHash.get(report.passwordHash()), Reason.PASSWORD_REPLACED);
        }
        report.units().stream()
                .flatMap(unit -> unit.filesystems().stream())
                .filter(filesystem -> filesystem.volume() != null)
                .forEach(filesystem -> known.note(
                        filesystem.claim(),
                        Long.parseLong(filesystem.volume().replace("volume-", "")),
                        Reason.VOLUME_REPLACED));
        if (Reason.NO_NAMESPACE.matches(report.reason())) {
            // The workload's earlier revisions go with the namespace.
            known.activeTokens.clear();
        }
        if (report.status() == ApplicationStatus.Status.ACTIVE) {
            known.activeTokens.add(token);
            require(
                    known.owedWarnings.stream()
                            .noneMatch(reason -> warning(report, reason).isEmpty()),
                    "Active is never reported over a loss without its warning",
                    report);
        }
    }

    /** Returns whether the specification of this restart token has been reported active since the last removal. */
    boolean wasActive(String application, String token) {
        return shown.containsKey(application)
                && shown.get(application).activeTokens.contains(token);
    }

    /** Checks, once all has settled, that the pod does not run with a password that was reported and has since been replaced. */
    void checkPassword(SimulatedObject pod, SimulatedObject secret) {
        ReportedSoFar known = shown.get(pod.applicationKey());
        String hash = hashesBySecretUid.get(pod.secretUid);
        require(
                known == null || hashesBySecretUid.get(secret.uid).equals(hash) || !known.passwordHashes.contains(hash),
                "The pods get the new password",
                pod);
    }

    /** Until its run is stored, a lagging cache can make a change of Steward's own look like someone else's. */
    void noteBegun(SimulatedKubernetesWrite write) {
        if (write.isDelete() && write.read().is(SimulatedObject.Kind.SECRET)) {
            withRemovedSecret.add(write.read().applicationKey());
        }
        if (write.isDelete() || (write.read() != null && !write.read().is(SimulatedObject.Kind.POD))) {
            unrecorded.add(write);
        }
    }

    /** A delete leaves no version to store, so another replica's cache can still show the object afterwards. */
    void noteStored(List<SimulatedKubernetesWrite> writes) {
        unrecorded.removeIf(write -> write.next() != null && writes.contains(write));
    }

    /** The provisioner knows of a loss only by its database, so a restored one owes nothing for the time before. */
    void noteRestore() {
        shown.clear();
        wasRestored = true;
    }

    private boolean hasCause(Reason reason, String application) {
        return switch (reason) {
            // A restored database may have forgotten that Steward erased the claim itself.
            case VOLUME_REPLACED ->
                wasRestored
                        || withHeldClaim.contains(application)
                        || wasInjected(Drift.DELETE_CLAIM, Drift.DELETE_NAMESPACE);
            // It may also have forgotten the removal that deleted a Secret which is still there. In a model that does
            // not run, it takes a removal that it has forgotten for one that has yet to be carried out.
            case PASSWORD_REPLACED ->
                (wasRestored && withHeldSecret.contains(application))
                        || (wasRestored && withRemovedSecret.contains(application) && onceHalted.contains(application))
                        || wasInjected(Drift.DELETE_SECRET, Drift.DELETE_NAMESPACE);
            case FOREIGN_CHANGE -> wasInjected(Drift.ADD_VARIABLE, Drift.ROLL_BACK);
            case REPAIRED ->
                wasRestored
                        || !unrecorded.isEmpty()
                        || !Set.of(Drift.DELETE_POD, Drift.FILL_QUOTA, Drift.INSTALL_WEBHOOK)
                                .containsAll(drift.injected);
            default -> false;
        };
    }

    private boolean wasInjected(Drift... injected) {
        return !Collections.disjoint(drift.injected, Set.of(injected));
    }
}
