package dev.steward.provisioner.model.rules;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.FieldPath;
import dev.steward.kubernetes.ForeignManagedFieldFinder;
import dev.steward.kubernetes.ResourceMatcher;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says what others have done to a guard rail, in the words of the warning {@code Repaired}. */
final class GuardRailDrift {
    private GuardRailDrift() {}

    /** Returns null if the missing object was never in force. */
    static @Nullable String ofMissing(ObjectRef object, GuardRailHistory history) {
        return history.wasInForce(object) ? object + " was deleted, and Steward has made it again" : null;
    }

    /** Returns null if the object differs because its manifest has changed. */
    static @Nullable String ofChanged(KubernetesObject manifest, KubernetesObject live, ResourceMatcher matcher) {
        return matcher.isMadeFrom(manifest, live)
                ? matcher.differences(manifest, live).stream()
                        .findFirst()
                        .map(field -> describe(live, field))
                        .orElse(null)
                : null;
    }

    static String describe(KubernetesObject live, FieldPath field) {
        String who = ForeignManagedFieldFinder.editOf(live, field)
                .map(ForeignManagedFieldFinder.Edit::manager)
                .orElse("someone");
        return live + ": " + who + " had changed " + field + ", and Steward has set it back";
    }

    /** Returns what others have added under this field, which is Steward's alone. */
    static List<ForeignManagedFieldFinder.Addition> additions(
            KubernetesObject manifest, KubernetesObject live, String field) {
        return ForeignManagedFieldFinder.additions(manifest, live, _ -> false).stream()
                .filter(addition -> addition.field().path().startsWith(FieldPath.of(field)))
                .toList();
    }
}
