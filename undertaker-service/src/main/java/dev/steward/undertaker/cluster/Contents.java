package dev.steward.undertaker.cluster;

import static java.util.stream.Collectors.joining;

import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.Labels;
import dev.steward.undertaker.model.Item;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceCondition;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import java.util.List;

/** Finds the objects in a namespace that should have gone, so that a report can name them. */
final class Contents {
    /** What the provisioner waits for when it takes an application down, besides its claims. */
    private static final List<Class<? extends HasMetadata>> WORKLOADS = List.of(
            StatefulSet.class,
            Pod.class,
            Service.class,
            Secret.class,
            ServiceAccount.class,
            Role.class,
            RoleBinding.class);

    private Contents() {}

    static List<Item> ofTerminating(ClusterClient kubernetes, Namespace namespace) {
        return Permitted.read(() -> Items.of(kubernetes.inventory().remainingIn(namespace)))
                .orElse(List.of());
    }

    static List<Item> ofApplications(ClusterClient kubernetes, ModelUuid model, ModelName name) {
        return WORKLOADS.stream()
                .flatMap(kind -> Permitted.read(() -> Items.of(kubernetes.list(kind, name, Labels.of(model)))).stream())
                .flatMap(List::stream)
                .filter(Item::terminating)
                .toList();
    }

    /** Kubernetes' own account. It also tells of what no listing shows, such as an API that does not answer. */
    static String holdUp(Namespace namespace) {
        return namespace.getStatus().getConditions().stream()
                .filter(condition -> "True".equals(condition.getStatus()))
                .map(NamespaceCondition::getMessage)
                .collect(joining("; "));
    }
}
