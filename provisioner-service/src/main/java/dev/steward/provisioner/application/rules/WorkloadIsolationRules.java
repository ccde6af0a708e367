package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.KindHandler;
import dev.steward.provisioner.kinds.PodTemplate;
import dev.steward.provisioner.kinds.SecretKindHandler;
import dev.steward.provisioner.kinds.VolumeClaimTemplate;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Refuses specifications that would reach other applications or the node. Pod Security admission checks the pods as well. */
record WorkloadIsolationRules(DesiredApplication desired, Specification specification, ObservedApplication observed) {
    /** Steward finds a unit's pod by these labels, so {@code podTemplate} cannot change them. */
    private static final Set<String> UNIT_LABELS =
            Set.of(StewardLabels.APPLICATION, StewardLabels.MANAGED_BY, "controller-revision-hash");

    /** Any other source could name a disk, an export or a directory that another application uses. */
    private static final Set<String> UNPRIVILEGED_VOLUME_FIELDS = Set.of(
            "name",
            "emptyDir",
            "configMap",
            "secret",
            "projected",
            "downwardAPI",
            "ephemeral",
            "image",
            "persistentVolumeClaim");

    Optional<Condition> firstBroken() {
        Set<String> accounts = ownAccounts();
        Set<String> claims = ownClaimKeys();
        Map<ObjectRef, KindHandler> kinds =
                observed.objects().stream().collect(toMap(ObservedObject::ref, ObservedObject::kind));
        return checkOverlay(new PodTemplate(new JsonView(specification.podTemplate())))
                .or(() -> specification.objects().stream()
                        .flatMap(object -> check(object, requireNonNull(kinds.get(object.ref())), accounts, claims)
                                .map(broken -> broken.about(object.ref()))
                                .stream())
                        .findFirst())
                .or(this::othersPassword);
    }

    private Optional<Condition> checkOverlay(PodTemplate overlay) {
        JsonView json = overlay.json();
        return first(
                        json.fieldNames()
                                .filter(field -> !field.equals("metadata") && !field.equals("spec"))
                                .map(field -> field + ": it has only metadata and spec"),
                        json.fieldNames("metadata")
                                .filter(field -> !field.equals("labels") && !field.equals("annotations"))
                                .map(field -> "metadata." + field),
                        labels(json).filter(UNIT_LABELS::contains).map(label -> "the label " + label),
                        json.fieldNames("spec")
                                .filter(field -> field.startsWith("serviceAccount"))
                                .map(field -> "spec." + field),
                        json.fieldNames("spec", "volumes")
                                .filter("persistentVolumeClaim"::equals)
                                .map(field -> "a volume's " + field + ": declare storage instead"),
                        forbiddenInAnyPod(json))
                .map(field -> Condition.blocked(Reason.POD_TEMPLATE_FORBIDDEN, "podTemplate cannot set " + field))
                .or(() -> privileges(overlay, "podTemplate"));
    }

    private Optional<Condition> check(
            KubernetesObject object, KindHandler kind, Set<String> accounts, Set<String> claims) {
        if (!desired.mayState(kind)) {
            return Optional.of(
                    kind.needsTrust()
                            ? Condition.blocked(
                                    Reason.TRUST_NOT_ALLOWED,
                                    "the model is not in the setting " + OperatorPolicy.TRUST_SETTING)
                            : Condition.blocked(
                                    Reason.KIND_NOT_ALLOWED,
                                    "the kind " + object.kind() + " of " + object.apiVersion()
                                            + " is not in the setting " + OperatorPolicy.KINDS_SETTING));
        }
        List<PodTemplate> pods = kind.podTemplates(object);
        return first(
                        Stream.of(object.namespace())
                                .filter(stated -> !stated.isEmpty() && !stated.equals(desired.namespace()))
                                .map(stated -> "it is for the namespace " + stated + ", and the model's is "
                                        + desired.namespace()),
                        Stream.of(
                                        Stream.of("metadata.ownerReferences")
                                                .filter(_ ->
                                                        object.at("metadata").has("ownerReferences")),
                                        kind.forbiddenFields(object),
                                        pods.stream().flatMap(pod -> forbiddenInAnyPod(pod.json())))
                                .flatMap(Function.identity())
                                .map(field -> "it cannot set " + field),
                        Stream.concat(
                                        pods.stream().flatMap(WorkloadIsolationRules::accountsOf),
                                        SecretKindHandler.tokenAccount(object).stream())
                                .filter(account -> !accounts.contains(account))
                                .map(account -> "it uses the ServiceAccount " + account
                                        + ", which this application does not state"),
                        pods.stream()
                                .flatMap(
                                        pod -> pod.json().each("spec", "volumes", "persistentVolumeClaim", "claimName"))
                                .flatMap(name -> name.text().stream())
                                .filter(name -> VolumeClaimTemplate.keysOfClaim(name).stream()
                                        .noneMatch(claims::contains))
                                .map(name -> "it mounts the PersistentVolumeClaim " + name
                                        + ", which this application does not state"))
                .map(cause -> Condition.blocked(Reason.OBJECT_FORBIDDEN, cause))
                .or(() -> pods.stream()
                        .flatMap(pod -> privileges(pod, "its pod").stream())
                        .findFirst());
    }

    /** A config Secret is judged by its name, since its application may be deployed later. */
    private Optional<Condition> othersPassword() {
        String own = ResourceNames.configSecret(desired.name());
        return observed.objects().stream()
                .filter(ObservedObject::isDesired)
                .flatMap(object -> object.kind()
                        .references(object.manifest())
                        .filter(use -> use.isSecret()
                                && ResourceNames.isConfigSecret(use.name())
                                && !use.name().equals(own))
                        .map(use -> PodDiagnosis.forbidden(use, object)))
                .findFirst();
    }

    private Optional<Condition> privileges(PodTemplate pod, String subject) {
        JsonView json = pod.json();
        return first(
                        json.fieldNames("spec", "volumes")
                                .filter(field -> !UNPRIVILEGED_VOLUME_FIELDS.contains(field))
                                .map(field -> "a volume's " + field),
                        Stream.of("hostNetwork", "hostPID", "hostIPC")
                                .filter(field -> json.isTrue("spec", field))
                                .map(field -> "spec." + field),
                        pod.containers()
                                .filter(container -> container.isTrue("securityContext", "privileged"))
                                .map(_ -> "a container's securityContext.privileged"))
                .filter(_ -> !desired.policy().allowsPrivilege(desired.model()))
                .map(field -> Condition.blocked(
                        Reason.PRIVILEGE_NOT_ALLOWED,
                        subject + " sets " + field + ", and the model is not in the setting "
                                + OperatorPolicy.PRIVILEGE_SETTING));
    }

    private Set<String> ownAccounts() {
        return Stream.concat(
                        Stream.of("", "default"),
                        observed.objects().stream()
                                .filter(object ->
                                        object.isDesired() && ResourceType.SERVICE_ACCOUNT.describes(object.ref()))
                                .map(object -> object.ref().name()))
                .collect(toSet());
    }

    /** Returns the keys of the claims that the application has, or that its specification makes. */
    private Set<String> ownClaimKeys() {
        return Stream.concat(
                        observed.claims().all().stream().map(ObservedClaim::name),
                        observed.objects().stream()
                                .flatMap(object -> object.desiredStorage().stream())
                                .map(VolumeClaimTemplate::key))
                .collect(toSet());
    }

    private static Stream<String> accountsOf(PodTemplate pod) {
        return Stream.of("serviceAccountName", "serviceAccount")
                .flatMap(field -> pod.json().each("spec", field))
                .flatMap(name -> name.text().stream());
    }

    /** A pod or claim that set Steward's labels could pose as another application's. */
    private static Stream<String> forbiddenInAnyPod(JsonView pod) {
        return Stream.concat(
                labels(pod).filter(label -> label.startsWith("steward/")).map(label -> "the label " + label),
                pod.each("spec", "volumes", "ephemeral", "volumeClaimTemplate", "spec")
                        .flatMap(VolumeClaimTemplate::forbiddenFields)
                        .map(field -> "an ephemeral volume's " + field));
    }

    private static Stream<String> labels(JsonView pod) {
        return Stream.concat(
                pod.fieldNames("metadata", "labels"),
                pod.fieldNames("spec", "volumes", "ephemeral", "volumeClaimTemplate", "metadata", "labels"));
    }

    @SafeVarargs
    private static Optional<String> first(Stream<String>... findings) {
        for (Stream<String> finding : findings) {
            Optional<String> found = finding.findFirst();
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }
}
