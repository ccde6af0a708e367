package dev.steward.provisioner.application.rules;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.ApplicationName;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.SecretOrConfigMapReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An application as it was found in Kubernetes.
 *
 * @param objects sorted in the order of writing. Without a namespace, there is only the cluster-scoped binding.
 * @param units the short form's pods, which may outlive their StatefulSet
 * @param passwordHash of the password in the config Secret
 * @param missing for each object, the Secrets and ConfigMaps that it refers to and that are not there
 * @param obstacles conflicts with other parties' objects, and writes that Kubernetes has refused
 * @param legacy the objects that Juju made when it ran the application with an operator pod
 * @param awaitedGuardRails what pods wait for, while the model's guard rails are not in force
 */
public record ObservedApplication(
        ApplicationName name,
        ObjectSyncState namespace,
        List<ObservedObject> objects,
        List<ObservedPod> units,
        ObservedClaims claims,
        @Nullable String passwordHash,
        Map<ObjectRef, List<SecretOrConfigMapReference>> missing,
        List<Condition> obstacles,
        List<KubernetesObject> legacy,
        ObservedAdoption adoption,
        @Nullable String awaitedGuardRails) {

    public static ObservedApplication withoutNamespace(ApplicationName name, List<ObservedObject> clusterScoped) {
        return of(name, ObjectSyncState.MISSING, clusterScoped);
    }

    /** Returns an observation of nothing but these objects. */
    public static ObservedApplication of(
            ApplicationName name, ObjectSyncState namespace, List<ObservedObject> objects) {
        return new ObservedApplication(
                name,
                namespace,
                objects,
                List.of(),
                new ObservedClaims(List.of()),
                null,
                Map.of(),
                List.of(),
                List.of(),
                ObservedAdoption.NONE,
                null);
    }

    public ObservedApplication withObstacle(Condition obstacle) {
        List<Condition> all =
                Stream.concat(obstacles.stream(), Stream.of(obstacle)).toList();
        return new ObservedApplication(
                name,
                namespace,
                objects,
                units,
                claims,
                passwordHash,
                missing,
                all,
                legacy,
                adoption,
                awaitedGuardRails);
    }

    ObservedApplication with(List<ObservedObject> otherObjects, ObservedClaims otherClaims) {
        return new ObservedApplication(
                name,
                namespace,
                otherObjects,
                units,
                otherClaims,
                passwordHash,
                missing,
                obstacles,
                legacy,
                adoption,
                awaitedGuardRails);
    }

    public Optional<ObservedObject> object(ObjectRef ref) {
        return objects.stream().filter(object -> object.ref().equals(ref)).findFirst();
    }

    /** Returns the units' StatefulSet, whether it is desired, live or only observed. */
    public Optional<ObservedObject> unitWorkload() {
        return shortForm(ResourceType.STATEFUL_SET, name.value());
    }

    /** Returns whether Kubernetes has just refused one of the application's writes. */
    boolean isRefused() {
        return refusal().isPresent();
    }

    Optional<Condition> refusal() {
        return obstacles.stream()
                .filter(obstacle -> obstacle.reason() == Reason.CLUSTER_REFUSED
                        || obstacle.reason() == Reason.FIELD_IMMUTABLE
                        || obstacle.reason() == Reason.CLUSTER_UNREACHABLE)
                .findFirst();
    }

    Optional<ObservedObject> shortForm(ResourceType type, String objectName) {
        return object(type.ref(objectName)).filter(object -> !object.isStated());
    }

    Optional<ObservedObject> trustBinding() {
        return objects.stream()
                .filter(object -> ResourceType.CLUSTER_ROLE_BINDING.describes(object.ref()) && !object.isStated())
                .findFirst();
    }

    List<ObservedObject> ownObjects() {
        return objects.stream().filter(object -> object.ours().isPresent()).toList();
    }

    public Set<String> ownUids() {
        return objects.stream()
                .flatMap(object -> object.ours().stream())
                .map(KubernetesObject::uid)
                .collect(toSet());
    }

    public Stream<ObservedPod> allPods() {
        return Stream.concat(
                units.stream(),
                objects.stream().filter(ObservedObject::isStated).flatMap(object -> object.pods().stream()));
    }

    Optional<ObservedPod> unit(int ordinal) {
        return units.stream().filter(pod -> pod.ordinal() == ordinal).findFirst();
    }

    Optional<SecretOrConfigMapReference> firstMissing(ObservedObject object, SecretOrConfigMapReference.Need need) {
        return missing.getOrDefault(object.ref(), List.of()).stream()
                .filter(reference -> reference.need() == need)
                .findFirst();
    }
}
