package dev.steward.provisioner.cluster;

import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.Names;
import dev.steward.provisioner.model.Request;
import dev.steward.provisioner.model.Sighting;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What Juju made for an application whose charm ran in an operator pod beside the workload. */
final class LegacyObjects {
    private static final List<Class<? extends HasMetadata>> WORKLOADS =
            List.of(StatefulSet.class, Deployment.class, DaemonSet.class);
    private static final List<Class<? extends HasMetadata>> COMPANIONS =
            List.of(Service.class, RoleBinding.class, Role.class, ServiceAccount.class);

    private LegacyObjects() {}

    /** Nothing unless the operator is there, and only objects that carry the model's UUID. */
    static List<HasMetadata> find(Kubernetes kubernetes, ModelName namespace, Request request) {
        String name = request.name().value();
        String operatorName = name + "-operator";
        Optional<StatefulSet> operator = kubernetes
                .get(StatefulSet.class, namespace, operatorName)
                .filter(found ->
                        Labels.isLegacy(found, request.modelUuid()) && Labels.isOperatorOf(found, request.name()));
        if (operator.isEmpty()) {
            return List.of();
        }
        var found = new ArrayList<HasMetadata>(List.of(operator.get()));
        WORKLOADS.forEach(kind -> kubernetes.get(kind, namespace, name).ifPresent(found::add));
        for (String owner : List.of(name, operatorName)) {
            COMPANIONS.forEach(kind -> kubernetes.get(kind, namespace, owner).ifPresent(found::add));
        }
        kubernetes
                .get(Service.class, namespace, Names.headlessService(request.name()))
                .ifPresent(found::add);
        kubernetes.get(ConfigMap.class, namespace, operatorName + "-config").ifPresent(found::add);
        return found.stream()
                .filter(object -> Labels.isLegacy(object, request.modelUuid()))
                .toList();
    }

    /** The workload goes first. The operator goes last, since it is the sign that there is something to clear. */
    static Sighting.Legacy sighting(HasMetadata object, ApplicationName application) {
        int turn = !WORKLOADS.contains(object.getClass())
                ? 1
                : object.getMetadata().getName().equals(application.value()) ? 0 : 2;
        return new Sighting.Legacy(
                title(object),
                turn,
                object.isMarkedForDeletion(),
                !(object instanceof StatefulSet set) || WorkloadReadings.keepsClaims(set));
    }

    static String title(HasMetadata object) {
        return object.getKind() + " " + object.getMetadata().getName();
    }
}
