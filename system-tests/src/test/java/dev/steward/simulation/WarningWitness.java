package dev.steward.simulation;

import static dev.steward.simulation.Invariants.require;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Warning;
import dev.steward.simulation.Meddler.Act;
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
final class WarningWitness {
    /** What the reports have shown since the application's last removal. */
    private static final class Shown {
        final long removal;
        final Map<String, Long> uids = new HashMap<>();
        final Set<String> owedWarnings = new HashSet<>();
        final Set<String> activeTokens = new HashSet<>();
        final Set<String> passwords = new HashSet<>();
        long specification;

        Shown(long removal) {
            this.removal = removal;
        }

        /** The names of a volume and of a password's hash end in a UID, and UIDs rise. */
        void note(String place, String name, String warning) {
            if (name == null) {
                return;
            }
            long uid = Long.parseLong(name.substring(name.lastIndexOf('-') + 1));
            if (uid > uids.getOrDefault(place, uid)) {
                owedWarnings.add(warning);
            }
            uids.merge(place, uid, Math::max);
        }
    }

    private final Map<String, Shown> shown = new HashMap<>();
    private final List<Write> unrecorded = new ArrayList<>();
    private final Meddler meddler;
    private boolean wasRestored;

    WarningWitness(Meddler meddler) {
        this.meddler = meddler;
    }

    static String warning(ApplicationStatus report, String reason) {
        return report.warnings().stream()
                .filter(warning -> warning.reason().equals(reason))
                .map(Warning::message)
                .findFirst()
                .orElse("");
    }

    /**
     * The versions are those of the highest {@code desired} and the highest removal that the report rests on.
     *
     * @param token the specification's restart token, or null during and after a removal
     */
    void checkStored(ApplicationStatus report, String token, long specification, long removal) {
        report.warnings()
                .forEach(warning -> require(hasCause(warning.reason()), "No warning comes without a cause", report));
        require(!"Contested".equals(report.reason()) || !meddler.acts.isEmpty(), "No fight is made up", report);
        if (token == null) {
            shown.remove(report.key());
            return;
        }
        Shown known = shown.compute(
                report.key(), (_, old) -> old != null && old.removal == removal ? old : new Shown(removal));
        if (known.specification != specification) {
            known.specification = specification;
            known.owedWarnings.clear();
        }
        // A claim that no unit has yet shows only in the warning.
        known.uids.keySet().removeIf(warning(report, "VolumeReplaced")::contains);
        known.passwords.add(report.passwordHash());
        known.note("the password", report.passwordHash(), "PasswordReplaced");
        report.units().stream()
                .flatMap(unit -> unit.filesystems().stream())
                .forEach(filesystem -> known.note(filesystem.claim(), filesystem.volume(), "VolumeReplaced"));
        if ("NoNamespace".equals(report.reason())) {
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
    void checkPassword(Thing pod, Thing secret) {
        Shown known = shown.get(pod.model + "/" + pod.application);
        require(
                known == null || pod.password == secret.uid || !known.passwords.contains("hash-" + pod.password),
                "The pods get the new password",
                pod);
    }

    /** Until its run is stored, a lagging cache can make a change of Steward's own look like someone else's. */
    void noteBegun(List<Write> writes) {
        writes.stream().filter(write -> write.read() != null).forEach(unrecorded::add);
    }

    /** A delete leaves no version to store, so another replica's cache can still show the object afterwards. */
    void noteStored(List<Write> writes) {
        unrecorded.removeIf(write -> write.next() != null && writes.contains(write));
    }

    /** The provisioner knows of a loss only by its database, so a restored one owes nothing for the time before. */
    void forget() {
        shown.clear();
        wasRestored = true;
    }

    private boolean hasCause(String reason) {
        return switch (reason) {
            // A restored database may have forgotten that Steward erased the claim itself.
            case "VolumeReplaced" -> wasRestored || hasDone(Act.DELETE_CLAIM, Act.DELETE_NAMESPACE);
            case "PasswordReplaced" -> hasDone(Act.DELETE_SECRET, Act.DELETE_NAMESPACE);
            case "ForeignChange" -> hasDone(Act.ADD_VARIABLE, Act.ROLL_BACK);
            case "Repaired" ->
                wasRestored
                        || !unrecorded.isEmpty()
                        || !Set.of(Act.DELETE_POD, Act.FILL_QUOTA, Act.INSTALL_WEBHOOK)
                                .containsAll(meddler.acts);
            default -> false;
        };
    }

    private boolean hasDone(Act... acts) {
        return !Collections.disjoint(meddler.acts, Set.of(acts));
    }
}
