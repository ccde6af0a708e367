package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.FieldPath;
import dev.steward.kubernetes.ForeignFields;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.SecretKind;
import dev.steward.provisioner.kinds.WorkloadKind;
import java.util.List;
import java.util.Optional;

/** Says what people and other controllers have done to an application's objects. */
final class ForeignChanges {
    private static final FieldPath REPLICAS = FieldPath.of("spec", "replicas");

    /** Controllers annotate objects as a matter of course, and {@code kubectl rollout restart} adds nothing to a pod. */
    private static final List<FieldPath> UNREMARKABLE = List.of(
            FieldPath.of("metadata"),
            FieldPath.of("status"),
            REPLICAS,
            FieldPath.of("spec", "template", "metadata", "annotations", "kubectl.kubernetes.io/restartedAt"));

    private ForeignChanges() {}

    /** Names what others have added and Steward leaves in place. */
    static Optional<String> describeAdditions(ObservedApplication observed) {
        List<String> additions = observed.objects().stream()
                // Kubernetes binds claims and fills token Secrets itself.
                .filter(object -> object.isDesired()
                        && object.state().isWritable()
                        && !ResourceType.CLAIM.describes(object.ref())
                        && SecretKind.tokenAccount(object.manifest()).isEmpty())
                .flatMap(object ->
                        ForeignFields.additions(object.manifest(), requireNonNull(object.live()), _ -> false).stream()
                                .filter(addition -> UNREMARKABLE.stream()
                                        .noneMatch(addition.field().path()::startsWith))
                                .map(addition -> object.ref() + ": " + addition.manager() + " added "
                                        + addition.field().path()))
                .distinct()
                .toList();
        return additions.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "The specification does not state these fields, so they stay. " + Messages.listed(additions));
    }

    /** Returns who did what, if the action undoes that. The object has been as specified before. */
    static Optional<String> undoneBy(Action action, ObservedObject object) {
        KubernetesObject live = object.live();
        return switch (action) {
            case Action.Put _ -> live == null ? Optional.of("someone deleted it") : editOf(object, live);
            case Action.Scale(var _, int replicas)
            when live != null && replicas != WorkloadKind.replicas(live) ->
                ForeignFields.editOf(live, REPLICAS)
                        .filter(edit -> edit.field().equals(REPLICAS))
                        .map(ForeignChanges::describe)
                        // Kubernetes records no owner for replicas that were scaled to zero.
                        .or(() -> Optional.of("someone changed " + REPLICAS)
                                .filter(_ -> WorkloadKind.replicas(live) == 0));
            case Action.Reclaim(var _, List<ForeignFields.Addition> fields) ->
                Optional.of(fields.getFirst().manager() + " brought back "
                        + Messages.listed(fields.stream()
                                .map(field -> field.field().path())
                                .toList()));
            default -> Optional.empty();
        };
    }

    /** Without a trace of another party, the difference may come from a new setting or a new release of Steward. */
    private static Optional<String> editOf(ObservedObject object, KubernetesObject live) {
        ResourceMatcher matcher = object.kind().matcher();
        List<FieldPath> fields = matcher.differences(object.manifest(), live).stream()
                .limit(Messages.NAMED)
                .toList();
        return fields.stream()
                .flatMap(field -> ForeignFields.editOf(live, field).stream())
                .findFirst()
                .map(ForeignChanges::describe)
                .or(() -> fields.stream()
                        .findFirst()
                        .filter(_ -> matcher.wasTakenAsStated(object.manifest(), live))
                        .map(field -> "someone changed " + field));
    }

    private static String describe(ForeignFields.Edit edit) {
        return edit.manager() + " changed " + edit.field();
    }
}
