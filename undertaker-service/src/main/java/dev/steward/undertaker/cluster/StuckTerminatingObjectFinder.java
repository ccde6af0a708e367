package dev.steward.undertaker.cluster;

import static java.util.stream.Collectors.joining;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.undertaker.model.rules.ClusterReadRequest;
import dev.steward.undertaker.model.rules.KubernetesObjectSummary;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the objects in a namespace that should have gone, so that a report can name them. */
final class StuckTerminatingObjectFinder {
    /** The kinds that the provisioner waits for when it takes units down, besides their claims. */
    private static final List<ResourceType> UNIT_KINDS = List.of(
            ResourceType.STATEFUL_SET,
            ResourceType.POD,
            ResourceType.SERVICE,
            ResourceType.SECRET,
            ResourceType.SERVICE_ACCOUNT,
            ResourceType.ROLE,
            ResourceType.ROLE_BINDING);

    /** The other kinds that an application may state by default. */
    private static final List<ResourceType> STATED_KINDS = List.of(
            new ResourceType("apps/v1", "Deployment"),
            ResourceType.JOB,
            new ResourceType("batch/v1", "CronJob"),
            new ResourceType("networking.k8s.io/v1", "Ingress"),
            ResourceType.CONFIG_MAP,
            new ResourceType("policy/v1", "PodDisruptionBudget"),
            new ResourceType("autoscaling/v2", "HorizontalPodAutoscaler"),
            new ResourceType("networking.k8s.io/v1", "NetworkPolicy"));

    /** Matches a resource and its group, as the namespace controller words them in a condition. */
    private static final Pattern REMAINING =
            Pattern.compile("([a-z0-9-]+)\\.([a-z0-9.-]*) has \\d+ resource instances");

    private static final int NAMED_PER_KIND = 200;

    private StuckTerminatingObjectFinder() {}

    /**
     * Lists the objects in a terminating namespace. Its conditions say which kinds remain, so no other kind is listed.
     */
    static List<KubernetesObjectSummary> ofTerminating(ClusterClient kubernetes, KubernetesObject namespace) {
        return namespace.condition("NamespaceContentRemaining").flatMap(condition -> condition.text("message")).stream()
                .flatMap(message -> REMAINING.matcher(message).results())
                .flatMap(match -> kubernetes.discovery().typeOf(match.group(2), match.group(1)).stream())
                .flatMap(type -> permitted(() -> kubernetes.first(
                        NAMED_PER_KIND, type, namespace.name(), KubernetesObjectSummaryMapper::summary)))
                .toList();
    }

    static List<KubernetesObjectSummary> ofApplications(
            ClusterClient kubernetes, ModelUuid model, KubernetesObject namespace, ClusterReadRequest.Search search) {
        return kinds(search)
                .flatMap(type -> permitted(() -> kubernetes.list(
                        type, namespace.name(), selector(type, model), KubernetesObjectSummaryMapper::summary)))
                .filter(KubernetesObjectSummary::terminating)
                .toList();
    }

    /**
     * Returns the messages of the namespace's conditions. They also tell of what no listing shows, such as an API that
     * does not answer.
     */
    static String conditionsOf(KubernetesObject namespace) {
        return namespace
                .at("status")
                .each("conditions")
                .filter(condition -> condition.isTrue("status"))
                .flatMap(condition -> condition.text("message").stream())
                .collect(joining("; "));
    }

    private static Stream<KubernetesObjectSummary> permitted(Supplier<List<KubernetesObject>> listing) {
        return KubernetesObjectSummaryMapper.of(RbacTolerantLister.read(listing).orElse(List.of())).stream();
    }

    private static Stream<ResourceType> kinds(ClusterReadRequest.Search search) {
        return switch (search) {
            case NONE -> Stream.empty();
            case UNITS -> UNIT_KINDS.stream();
            case ALL_KINDS -> Stream.concat(UNIT_KINDS.stream(), STATED_KINDS.stream());
        };
    }

    /** Pods are not selected by label, because those of a workload in {@code objects} have none of Steward's labels. */
    private static Map<String, String> selector(ResourceType type, ModelUuid model) {
        return type.equals(ResourceType.POD) ? Map.of() : StewardLabels.of(model);
    }
}
