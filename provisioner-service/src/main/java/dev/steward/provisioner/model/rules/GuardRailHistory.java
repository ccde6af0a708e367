package dev.steward.provisioner.model.rules;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.EventLimits;
import dev.steward.events.SafeText;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Warning;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What Steward remembers of a model's guard rails, so as to tell what others have done to them. It has names, and never a
 * Secret's value.
 *
 * @param createdVersion the {@code created} event until whose successor the warnings last
 * @param inForce the objects that have been in force since they were last asked for
 * @param generatedKeys each is {@code <Secret>/<key>}. They outlast the namespace, and the Secret's place in the list.
 * @param announcedLosses the warning for each Secret that is about to get new values
 */
public record GuardRailHistory(
        long createdVersion,
        List<Warning> warnings,
        List<ObjectRef> inForce,
        List<String> generatedKeys,
        Map<String, String> announcedLosses) {
    public static final GuardRailHistory NONE = new GuardRailHistory(0, List.of(), List.of(), List.of(), Map.of());

    private static final int MOST_REPAIRS = 10;
    private static final int MOST_KEYS = 2 * EventLimits.SECRETS * EventLimits.SECRETS;

    /** Ends the warnings that last until the next {@code created} event, if this is one. */
    public GuardRailHistory forVersion(long version) {
        return version == createdVersion
                ? this
                : new GuardRailHistory(version, warningsOf(Reason.SECRET_MISSING), inForce, generatedKeys, Map.of());
    }

    /** Returns whether this very loss has its warning. An earlier one may have had the same words. */
    public boolean hasAnnounced(ObjectRef secret, String loss) {
        return loss.equals(announcedLosses.get(secret.name()));
    }

    /** Adds the warning about a Secret that is about to get new values, in the place of an equal one. */
    public GuardRailHistory announcing(ObjectRef secret, String loss, Instant now) {
        var others = new ArrayList<>(warnings);
        find(Reason.SECRET_REPLACED, loss).ifPresent(others::remove);
        var losses = new HashMap<>(announcedLosses);
        losses.put(secret.name(), loss);
        return new GuardRailHistory(createdVersion, List.copyOf(others), inForce, generatedKeys, Map.copyOf(losses))
                .withWarning(Reason.SECRET_REPLACED, loss, now);
    }

    private boolean hasWarned(Reason reason, String message) {
        return find(reason, message).isPresent();
    }

    /** Adds a warning, unless it is there. Too many of one reason push out only the oldest of that reason. */
    public GuardRailHistory withWarning(Reason reason, String message, Instant now) {
        if (hasWarned(reason, message)) {
            return this;
        }
        var all = new ArrayList<>(warnings);
        List<Warning> alike = warningsOf(reason);
        if (alike.size() >= (reason == Reason.REPAIRED ? MOST_REPAIRS : EventLimits.SECRETS)) {
            all.remove(alike.getFirst());
        }
        all.add(new Warning(reason.code(), message, now));
        return new GuardRailHistory(createdVersion, List.copyOf(all), inForce, generatedKeys, announcedLosses);
    }

    /** Makes these the only warnings about missing sources. One that was there keeps its time. */
    public GuardRailHistory withMissingSources(List<String> messages, Instant now) {
        List<Warning> kept = warnings.stream()
                .filter(warning ->
                        !Reason.SECRET_MISSING.matches(warning.reason()) || messages.contains(warning.message()))
                .toList();
        var next = new GuardRailHistory(createdVersion, kept, inForce, generatedKeys, announcedLosses);
        for (String message : messages) {
            next = next.withWarning(Reason.SECRET_MISSING, message, now);
        }
        return next;
    }

    /** Notes which of the model's guard rails have been found in force, and forgets those that it no longer has. */
    public GuardRailHistory afterObserving(List<GuardRail> rails, Set<ObjectRef> found) {
        Set<ObjectRef> before = Set.copyOf(inForce);
        var objects = new ArrayList<ObjectRef>();
        var keys = new LinkedHashSet<>(generatedKeys);
        var losses = new HashMap<>(announcedLosses);
        losses.keySet().removeIf(secret -> found.contains(ResourceType.SECRET.ref(secret)));
        for (GuardRail rail : rails) {
            boolean isFound = found.contains(rail.ref());
            if ((isFound || before.contains(rail.ref())) && !(rail instanceof DroppedGuardRail)) {
                objects.add(rail.ref());
            }
            String prefix = rail.ref().name() + "/";
            if (isFound && rail instanceof GeneratedSecret secret) {
                secret.keys().forEach(key -> keys.add(prefix + key));
            } else if (isFound && rail instanceof CopiedSecret) {
                keys.removeIf(key -> key.startsWith(prefix));
            }
        }
        List<String> newest =
                keys.stream().skip(Math.max(0, keys.size() - MOST_KEYS)).toList();
        return new GuardRailHistory(createdVersion, warnings, List.copyOf(objects), newest, Map.copyOf(losses));
    }

    /** Notes that Steward itself has deleted the object, so that making it again is no repair. */
    public GuardRailHistory afterDeleting(ObjectRef object) {
        List<ObjectRef> rest =
                inForce.stream().filter(other -> !other.equals(object)).toList();
        return new GuardRailHistory(createdVersion, warnings, rest, generatedKeys, announcedLosses);
    }

    boolean wasInForce(ObjectRef object) {
        return inForce.contains(object);
    }

    Set<String> generatedKeysOf(String secret) {
        String prefix = secret + "/";
        return generatedKeys.stream()
                .filter(key -> key.startsWith(prefix))
                .map(key -> key.substring(prefix.length()))
                .collect(toSet());
    }

    private Optional<Warning> find(Reason reason, String message) {
        return warningsOf(reason).stream()
                .filter(warning -> warning.message().equals(SafeText.reportable(message)))
                .findFirst();
    }

    private List<Warning> warningsOf(Reason reason) {
        return warnings.stream()
                .filter(warning -> reason.matches(warning.reason()))
                .toList();
    }
}
