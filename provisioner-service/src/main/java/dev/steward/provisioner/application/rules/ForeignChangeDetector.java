package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.FieldPath;
import dev.steward.kubernetes.ForeignManagedFieldFinder;
import dev.steward.kubernetes.KubernetesFieldValue;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.SecretKindHandler;
import dev.steward.provisioner.kinds.SuspensionSwitch;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Detects what people and other controllers have changed in an application's objects. */
final class ForeignChangeDetector {
    private static final FieldPath REPLICAS = FieldPath.of("spec", "replicas");

    /** These fields get no warning. Controllers routinely add annotations, and so does {@code kubectl rollout restart}. */
    private static final List<FieldPath> UNREMARKABLE = List.of(
            FieldPath.of("metadata"),
            FieldPath.of("status"),
            REPLICAS,
            // The server copies this from serviceAccountName.
            FieldPath.of("spec", "template", "spec", "serviceAccount"),
            FieldPath.of("spec", "template", "metadata", "annotations", AgentPasswordHistory.RESTARTED_FOR),
            FieldPath.of("spec", "template", "metadata", "annotations", "kubectl.kubernetes.io/restartedAt"));

    private ForeignChangeDetector() {}

    /**
     * Plans to take ownership of fields that must go: old ones that a rollback has restored, and additions inside a
     * stated value.
     */
    static Optional<ApplicationPlan> reclaim(PodTemplateHistory templates, ObservedApplication observed) {
        return ApplicationPlan.writeAny(observed.objects().stream()
                .filter(object -> object.isDesired() && object.state().isWritable())
                .map(object -> new ApplicationWriteAction.Reclaim(
                        object.ref(), toBeRemoved(object, templates.wasStatedIn(object))))
                .filter(reclaim -> !reclaim.fields().isEmpty()));
    }

    /** Additions inside a stated value count only while the object is in sync. Otherwise the next update resets that value. */
    private static List<ForeignManagedFieldFinder.Addition> toBeRemoved(
            ObservedObject object, Predicate<KubernetesFieldValue> wasStated) {
        return ForeignManagedFieldFinder.additions(object.manifest(), requireNonNull(object.live()), wasStated).stream()
                .filter(addition -> addition.isInStatedValue()
                        ? object.state() == ObjectSyncState.IN_SYNC
                        : wasStated.test(addition.field()))
                .toList();
    }

    /** Names what others have added and Steward leaves in place. */
    static Optional<String> describeAdditions(ObservedApplication observed) {
        List<String> additions = observed.objects().stream()
                // Kubernetes binds claims and fills token Secrets itself.
                .filter(object -> object.isDesired()
                        && object.state().isWritable()
                        && !ResourceType.CLAIM.describes(object.ref())
                        && SecretKindHandler.tokenAccount(object.manifest()).isEmpty())
                .flatMap(object ->
                        ForeignManagedFieldFinder.additions(
                                        object.manifest(), requireNonNull(object.live()), _ -> false)
                                .stream()
                                .filter(addition -> !addition.isInStatedValue())
                                .filter(addition -> UNREMARKABLE.stream()
                                        .noneMatch(addition.field().path()::startsWith))
                                .map(addition -> object.ref() + ": " + addition.manager() + " added "
                                        + addition.field().path()))
                .distinct()
                .toList();
        return additions.isEmpty()
                ? Optional.empty()
                : Optional.of("The specification does not state these fields, so they stay. "
                        + StatusMessagePhrases.listed(additions));
    }

    /** Describes the change that the action undoes, and who made it. The object must have matched its manifest before. */
    static Optional<String> undoneBy(ApplicationWriteAction action, ObservedObject object) {
        KubernetesObject live = object.live();
        return switch (action) {
            case ApplicationWriteAction.Put _ ->
                live == null ? Optional.of("someone deleted it") : editOf(object, live);
            case ApplicationWriteAction.Scale(var _, int replicas)
            when live != null && replicas != WorkloadKindHandler.replicas(live) ->
                ForeignManagedFieldFinder.editOf(live, REPLICAS)
                        .filter(edit -> edit.field().equals(REPLICAS))
                        .map(ForeignChangeDetector::describe)
                        // Kubernetes records no owner for replicas that were scaled to zero.
                        .or(() -> Optional.of("someone changed " + REPLICAS)
                                .filter(_ -> WorkloadKindHandler.replicas(live) == 0));
            case ApplicationWriteAction.Reclaim(var _, List<ForeignManagedFieldFinder.Addition> fields) ->
                Optional.of(fields.getFirst().manager()
                        + (fields.getFirst().isInStatedValue() ? " added to " : " brought back ")
                        + StatusMessagePhrases.listed(fields.stream()
                                .map(field -> field.field().path())
                                .toList()));
            case ApplicationWriteAction.Repoint _
            when live != null && object.isDesired() -> namedEdit(changedFields(object, live), live);
            case ApplicationWriteAction.Suspend _ -> resumedByOthers(object);
            case ApplicationWriteAction.SuspendDependent(var _, ObjectRef dependent) ->
                resumedByOthers(object.dependent(dependent)).map(change -> change + " of " + dependent);
            default -> Optional.empty();
        };
    }

    private static Optional<String> resumedByOthers(ObservedObject object) {
        KubernetesObject live = requireNonNull(object.live());
        return object.kind()
                .suspensionSwitch()
                .filter(suspension -> object.isSuspended() && !suspension.isOff(live))
                .map(SuspensionSwitch::field)
                .map(field -> namedEdit(List.of(field), live).orElse("someone changed " + field));
    }

    /**
     * Returns nothing if no other field manager is involved, because the difference may then come from a new setting or
     * a new release of Steward.
     */
    private static Optional<String> editOf(ObservedObject object, KubernetesObject live) {
        List<FieldPath> fields = changedFields(object, live);
        boolean isFromThisManifest = object.kind().matcher().wasTakenAsStated(object.manifest(), live);
        return namedEdit(fields, live)
                .or(() -> ResourceMatcher.whoReplacedDigest(live)
                        .or(() -> Optional.of("someone").filter(_ -> isFromThisManifest))
                        .flatMap(who -> fields.stream().findFirst().map(field -> who + " changed " + field)));
    }

    private static List<FieldPath> changedFields(ObservedObject object, KubernetesObject live) {
        return object.kind().matcher().differences(object.manifest(), live).stream()
                .limit(StatusMessagePhrases.NAMED)
                .toList();
    }

    private static Optional<String> namedEdit(List<FieldPath> fields, KubernetesObject live) {
        return fields.stream()
                .flatMap(field -> ForeignManagedFieldFinder.editOf(live, field).stream())
                .findFirst()
                .map(ForeignChangeDetector::describe);
    }

    private static String describe(ForeignManagedFieldFinder.Edit edit) {
        return edit.manager() + " changed " + edit.field();
    }
}
