package dev.steward.provisioner.application;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.application.rules.PodQuotaUsage;
import dev.steward.provisioner.application.rules.ResourceQuotaRules;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterWriter;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks Kubernetes whether it would admit a workload's new pods. It checks pods only when their controller creates them,
 * and by then a rollout has deleted the old one.
 */
record PodAdmissionCheck(ClusterWriter writer, ClusterApi cluster, ObservedApplication observed) {
    private static final ResourceType QUOTA = new ResourceType("v1", "ResourceQuota");

    /** Matches the refusals that are about the pod's content. Any other may only be about who creates it, or that it has no controller. */
    private static final Pattern ABOUT_THE_POD = Pattern.compile("violates PodSecurity|(failed|unknown for) quota:"
            + "|(usage|ratio) per (Container|Pod)|is invalid: \\[?spec\\.|no PriorityClass with|RuntimeClass \"");

    /**
     * Returns why the pods that replace the present ones would be refused.
     *
     * @param changed the objects as they would be after the change
     */
    Optional<Condition> refusal(Map<ObjectRef, KubernetesObject> changed) {
        var dryRuns = new LinkedHashMap<ObjectRef, PodDryRun>();
        for (ObservedObject workload : observed.objects()) {
            KubernetesObject next = changed.get(workload.ref());
            KubernetesObject live = workload.live();
            if (next == null || live == null || !workload.hasPodsToLose() || hasSameTemplate(next, live)) {
                continue;
            }
            PodDryRun dryRun = dryRunPodOf(next);
            if (!dryRun.passesExceptForQuota()
                    && (ABOUT_THE_POD.matcher(dryRun.refusal()).find()
                            || dryRunPodOf(live).passesExceptForQuota())) {
                return Optional.of(refused(dryRun.refusal()).about(workload.ref()));
            }
            dryRuns.put(workload.ref(), dryRun);
        }
        return dryRuns.isEmpty() ? Optional.empty() : shortage(dryRuns).map(PodAdmissionCheck::refused);
    }

    private static boolean hasSameTemplate(KubernetesObject one, KubernetesObject other) {
        return one.at("spec", "template").equals(other.at("spec", "template"));
    }

    private static Condition refused(String cause) {
        return Condition.error(
                        Reason.PODS_REFUSED, "The running pods stay, because the new ones would be refused: " + cause)
                .polled();
    }

    /** @param refusal empty if the pod would be admitted */
    private record PodDryRun(KubernetesObject pod, String refusal) {
        boolean passesExceptForQuota() {
            return refusal.isEmpty() || ResourceQuotaRules.isFull(refusal);
        }
    }

    private PodDryRun dryRunPodOf(KubernetesObject workload) {
        KubernetesObject pod = podOf(workload);
        try {
            return new PodDryRun(writer.dryRunCreate(pod), "");
        } catch (ClusterException e) {
            if (e.kind() != ClusterException.Kind.REFUSED && !e.isAlreadyExists()) {
                throw e;
            }
            return new PodDryRun(pod, e.isAlreadyExists() ? "" : e.getMessage());
        }
    }

    private Optional<String> shortage(Map<ObjectRef, PodDryRun> dryRuns) {
        String namespace = dryRuns.values().iterator().next().pod().namespace();
        List<KubernetesObject> quotas = cluster.list(QUOTA, namespace, Map.of(), UnaryOperator.identity());
        if (quotas.isEmpty()) {
            return Optional.empty();
        }
        var usages = new HashMap<String, PodQuotaUsage>();
        cluster.forEach(ResourceType.POD, namespace, Map.of(), pod -> usages.put(pod.name(), PodQuotaUsage.of(pod)));
        List<ResourceQuotaRules.Demand> demands = observed.objects().stream()
                .filter(object -> object.kind() instanceof WorkloadKindHandler)
                .map(workload -> demandOf(workload, dryRuns.get(workload.ref()), usages))
                .toList();
        return quotas.stream()
                .flatMap(quota -> ResourceQuotaRules.shortage(quota, demands).stream())
                .findFirst();
    }

    /** The application's other workloads count too, since the change may add, scale or prune them. */
    private static ResourceQuotaRules.Demand demandOf(
            ObservedObject workload, @Nullable PodDryRun dryRun, Map<String, PodQuotaUsage> usages) {
        List<PodQuotaUsage> present = workload.pods().stream()
                .filter(pod -> !pod.hasEnded())
                .flatMap(pod -> Stream.ofNullable(usages.get(pod.name())))
                .toList();
        PodQuotaUsage each;
        if (dryRun != null) {
            each = ResourceQuotaRules.usageOf(dryRun.pod(), dryRun.refusal());
        } else if (workload.needsWrite()) {
            each = PodQuotaUsage.of(new KubernetesObject(
                    workload.manifest().at("spec", "template").fields()));
        } else {
            each = present.stream().findFirst().orElse(PodQuotaUsage.NONE);
        }
        return new ResourceQuotaRules.Demand(present, each, workload.podsWanted(), dryRun != null);
    }

    /** Returns a pod as the workload's controller would make it, with the labels that Steward needs to send it. */
    private KubernetesObject podOf(KubernetesObject workload) {
        ResourceOwner owner = ResourceOwner.of(workload).orElseThrow();
        JsonView template = workload.at("spec", "template");
        var volumes = new LinkedHashMap<String, Object>();
        template.each("spec", "volumes")
                .forEach(volume -> volumes.put(volume.text("name").orElse(""), volume.fields()));
        workload.at("spec")
                .each("volumeClaimTemplates", "metadata", "name")
                .flatMap(name -> name.text().stream())
                .forEach(name ->
                        volumes.put(name, Map.of("name", name, "persistentVolumeClaim", Map.of("claimName", name))));
        KubernetesObject pod = ResourceType.POD
                .named("")
                .with(template.at("metadata").fields(), "metadata")
                .with(template.at("spec").fields(), "spec")
                .withAll(Map.of("name", workload.name() + "-next", "namespace", workload.namespace()), "metadata")
                .withAll(StewardLabels.ofStated(owner.model(), observed.name()), "metadata", "labels")
                .with(List.copyOf(volumes.values()), "spec", "volumes");
        boolean accountIsToBeCreated = template.text("spec", "serviceAccountName")
                .flatMap(name -> observed.object(ResourceType.SERVICE_ACCOUNT.ref(name)))
                .filter(account -> account.live() == null)
                .isPresent();
        return accountIsToBeCreated ? pod.without("spec", "serviceAccountName").without("spec", "serviceAccount") : pod;
    }
}
