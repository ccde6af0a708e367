package dev.steward.cli.file;

import dev.steward.events.spec.KubernetesObject;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.autoscaling.v2.HorizontalPodAutoscaler;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists the Kubernetes kinds that an installation allows by default, with their Fabric8 model classes. */
final class BuiltInKubernetesKinds {
    private static final List<Class<?>> DEFAULT = List.of(
            Deployment.class,
            StatefulSet.class,
            Job.class,
            CronJob.class,
            Service.class,
            Ingress.class,
            ConfigMap.class,
            Secret.class,
            ServiceAccount.class,
            PersistentVolumeClaim.class,
            PodDisruptionBudget.class,
            HorizontalPodAutoscaler.class,
            NetworkPolicy.class);
    private static final List<Class<?>> TRUSTED = List.of(Role.class, RoleBinding.class);

    private BuiltInKubernetesKinds() {}

    /** Returns the object's model class, or nothing if its kind or API version is not built in. */
    static Optional<Class<?>> modelOf(KubernetesObject object) {
        return all().filter(type -> isKind(object, type) && object.apiVersion().equals(HasMetadata.getApiVersion(type)))
                .findFirst();
    }

    /**
     * Returns a fault for a built-in kind in the wrong case. Any other kind gets only a notice, because the client does
     * not know which kinds the provisioner allows.
     */
    static Optional<ParsedCliInput> check(ParsedManifest manifest) {
        KubernetesObject object = manifest.object();
        if (DEFAULT.stream().anyMatch(type -> isKind(object, type))) {
            return Optional.empty();
        }
        Optional<ParsedCliInput> wrongCase = all().filter(
                        type -> object.ref().group().equals(HasMetadata.getGroup(type)))
                .map(Class::getSimpleName)
                .filter(kind -> kind.equalsIgnoreCase(object.kind()) && !kind.equals(object.kind()))
                .findFirst()
                .map(kind -> manifest.fault("kind", "must be spelt " + kind));
        if (wrongCase.isPresent()) {
            return wrongCase;
        }
        return Optional.of(manifest.notice(
                "kind",
                TRUSTED.stream().anyMatch(type -> isKind(object, type))
                        ? object + " needs a model that Steward's operator trusts."
                        : object + " (" + object.apiVersion() + ") is not of a default kind. It blocks the application,"
                                + " unless the kind is namespaced and in steward.provisioner.allowed-kinds."));
    }

    private static Stream<Class<?>> all() {
        return Stream.concat(DEFAULT.stream(), TRUSTED.stream());
    }

    private static boolean isKind(KubernetesObject object, Class<?> type) {
        return object.ref().is(HasMetadata.getGroup(type), type.getSimpleName());
    }
}
