package dev.steward.undertaker.cluster;

import static java.util.stream.Collectors.joining;

import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.Labels;
import dev.steward.undertaker.model.Item;
import dev.steward.undertaker.model.Survey;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceCondition;
import io.fabric8.kubernetes.api.model.Pod;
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
import java.util.Map;
import java.util.stream.Stream;

/** Finds the objects in a namespace that should have gone, so that a report can name them. */
final class Contents {
    /** What the provisioner waits for when it takes units down, besides their claims. */
    private static final List<Class<? extends HasMetadata>> UNIT_KINDS = List.of(
            StatefulSet.class,
            Pod.class,
            Service.class,
            Secret.class,
            ServiceAccount.class,
            Role.class,
            RoleBinding.class);

    /** The other kinds that an application may state by default. */
    private static final List<Class<? extends HasMetadata>> STATED_KINDS = List.of(
            Deployment.class,
            Job.class,
            CronJob.class,
            Ingress.class,
            ConfigMap.class,
            PodDisruptionBudget.class,
            HorizontalPodAutoscaler.class,
            NetworkPolicy.class);

    private Contents() {}

    static List<Item> ofTerminating(ClusterClient kubernetes, Namespace namespace) {
        return Permitted.read(() -> Items.of(kubernetes.inventory().remainingIn(namespace)))
                .orElse(List.of());
    }

    static List<Item> ofApplications(ClusterClient kubernetes, ModelUuid model, ModelName name, Survey.Search search) {
        return kinds(search)
                .flatMap(kind ->
                        Permitted.read(() -> Items.of(kubernetes.list(kind, name, selector(kind, model)))).stream())
                .flatMap(List::stream)
                .filter(Item::terminating)
                .toList();
    }

    private static Stream<Class<? extends HasMetadata>> kinds(Survey.Search search) {
        return switch (search) {
            case NONE -> Stream.empty();
            case UNITS -> UNIT_KINDS.stream();
            case ALL_KINDS -> Stream.concat(UNIT_KINDS.stream(), STATED_KINDS.stream());
        };
    }

    /** The pods of a stated workload have none of Steward's labels. */
    private static Map<String, String> selector(Class<? extends HasMetadata> kind, ModelUuid model) {
        return kind == Pod.class ? Map.of() : Labels.of(model);
    }

    /** Kubernetes' own account. It also tells of what no listing shows, such as an API that does not answer. */
    static String holdUp(Namespace namespace) {
        return namespace.getStatus().getConditions().stream()
                .filter(condition -> "True".equals(condition.getStatus()))
                .map(NamespaceCondition::getMessage)
                .collect(joining("; "));
    }
}
