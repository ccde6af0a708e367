package dev.steward.provisioner.model;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What {@code podTemplate} must not do. Pod Security admission refuses more, when the pods are made. */
final class OverlayRules {
    private static final Set<String> STEWARDS_LABELS =
            Set.of("app.kubernetes.io/name", "app.kubernetes.io/managed-by", "controller-revision-hash");

    /** Any other source could name a disk, an export or a directory that another application uses. */
    private static final Set<String> HARMLESS_VOLUME_FIELDS =
            Set.of("name", "emptyDir", "configMap", "secret", "projected", "downwardAPI", "ephemeral", "image");

    /** The others copy, or bind to, an existing volume. */
    private static final Set<String> HARMLESS_CLAIM_FIELDS =
            Set.of("accessModes", "resources", "storageClassName", "volumeMode", "volumeAttributesClassName");

    private OverlayRules() {}

    static Optional<Decision.Tell> judge(Map<String, Object> podTemplate, boolean privileged) {
        var overlay = new Tree(podTemplate);
        return never(overlay)
                .findFirst()
                .map(field -> Decision.Tell.blocked("PodTemplateForbidden", "podTemplate cannot set " + field))
                .or(() -> privileges(overlay)
                        .filter(_ -> !privileged)
                        .findFirst()
                        .map(field -> Decision.Tell.blocked(
                                "PrivilegeNotAllowed",
                                "podTemplate sets " + field + ", and the model is not in the setting "
                                        + Policy.PRIVILEGE_SETTING)));
    }

    private static Stream<String> never(Tree overlay) {
        return Stream.of(
                        overlay.fieldsAt()
                                .filter(field -> !field.equals("metadata") && !field.equals("spec"))
                                .map(field -> field + ": it has only metadata and spec"),
                        overlay.fieldsAt("metadata")
                                .filter(field -> !field.equals("labels") && !field.equals("annotations"))
                                .map(field -> "metadata." + field),
                        Stream.concat(
                                        overlay.fieldsAt("metadata", "labels"),
                                        overlay.fieldsAt(
                                                "spec",
                                                "volumes",
                                                "ephemeral",
                                                "volumeClaimTemplate",
                                                "metadata",
                                                "labels"))
                                .filter(label -> STEWARDS_LABELS.contains(label) || label.startsWith("steward/"))
                                .map(label -> "the label " + label),
                        overlay.fieldsAt("spec")
                                .filter(field -> field.startsWith("serviceAccount"))
                                .map(field -> "spec." + field),
                        overlay.fieldsAt("spec", "volumes")
                                .filter("persistentVolumeClaim"::equals)
                                .map(field -> "a volume's " + field + ": declare storage instead"),
                        overlay.fieldsAt("spec", "volumes", "ephemeral", "volumeClaimTemplate", "spec")
                                .filter(field -> !HARMLESS_CLAIM_FIELDS.contains(field))
                                .map(field -> "an ephemeral volume's " + field))
                .flatMap(Function.identity());
    }

    private static Stream<String> privileges(Tree overlay) {
        return Stream.of(
                        overlay.fieldsAt("spec", "volumes")
                                .filter(field -> !HARMLESS_VOLUME_FIELDS.contains(field))
                                .map(field -> "a volume's " + field),
                        Stream.of("hostNetwork", "hostPID", "hostIPC")
                                .filter(field -> overlay.isSet("spec", field))
                                .map(field -> "spec." + field),
                        overlay.containers()
                                .filter(container -> container.isSet("securityContext", "privileged"))
                                .map(_ -> "a container's securityContext.privileged"))
                .flatMap(Function.identity());
    }
}
