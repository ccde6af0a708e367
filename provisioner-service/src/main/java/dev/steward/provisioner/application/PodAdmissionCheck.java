package dev.steward.provisioner.application;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.GuardedWriter;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.Owner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.application.rules.PodUsage;
import dev.steward.provisioner.application.rules.QuotaRules;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.Reason;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Asks Kubernetes whether it would admit a workload's new pods. It checks pods only when their controller creates them,
 * and by then a rollout has deleted the old one.
 */
record PodAdmissionCheck(GuardedWriter writer, ClusterClient cluster, ObservedApplication observed) {
    private static final ResourceType QUOTA = new ResourceType("v1", "ResourceQuota");

    /** These refuse a pod for what it is. Any other rule may refuse it for who creates it, or for having no controller. */
    private static final Pattern ABOUT_THE_POD =
            Pattern.compile("violates PodSecurity|quota|(usage|ratio) per (Container|Pod)");

    /**
     * Returns why the pods that replace the workload's would be refused.
     *
     * @param next the workload as it would be after the change
     */
    Optional<Condition> refusal(ObservedObject workload, KubernetesObject next) {
        KubernetesObject live = requireNonNull(workload.live());
        if (workload.podsToReplace() == 0 || next.at("spec", "template").equals(live.at("spec", "template"))) {
            return Optional.empty();
        }
        Trial trial = tryPodOf(next);
        Optional<String> cause;
        if (trial.fitsButForAQuota()) {
            cause = shortage(workload, trial);
        } else {
            cause = Optional.of(trial.refusal())
                    .filter(said ->
                            ABOUT_THE_POD.matcher(said).find() || tryPodOf(live).fitsButForAQuota());
        }
        return cause.map(why -> Reason.PODS_REFUSED
                .because("the running pods stay, because the new ones would be refused: " + why)
                .about(workload.ref())
                .polled());
    }

    /** @param refusal empty if the pod would be admitted */
    private record Trial(KubernetesObject pod, String refusal) {
        boolean fitsButForAQuota() {
            return refusal.isEmpty() || QuotaRules.isFull(refusal);
        }
    }

    private Trial tryPodOf(KubernetesObject workload) {
        KubernetesObject pod = podOf(workload);
        try {
            return new Trial(writer.dryRunCreate(pod), "");
        } catch (ClusterException e) {
            if (e.kind() != ClusterException.Kind.REFUSED && !e.isAlreadyExists()) {
                throw e;
            }
            return new Trial(pod, e.isAlreadyExists() ? "" : e.getMessage());
        }
    }

    private Optional<String> shortage(ObservedObject workload, Trial trial) {
        KubernetesObject live = requireNonNull(workload.live());
        List<KubernetesObject> quotas = cluster.list(QUOTA, live.namespace(), Map.of(), UnaryOperator.identity());
        if (quotas.isEmpty()) {
            return Optional.empty();
        }
        Set<String> names = workload.pods().stream()
                .filter(pod -> !pod.hasEnded())
                .map(ObservedPod::name)
                .collect(toSet());
        Map<String, String> labels = new HashMap<>();
        live.at("spec", "selector", "matchLabels").fields().forEach((key, value) -> labels.put(key, value.toString()));
        List<PodUsage> present = cluster
                .list(
                        ResourceType.POD,
                        live.namespace(),
                        labels,
                        pod -> ResourceType.POD
                                .named(pod.name())
                                .with(PodUsage.of(pod).amounts(), "usage"))
                .stream()
                .filter(pod -> names.contains(pod.name()))
                .map(pod -> new PodUsage(PodUsage.amounts(pod.at("usage"))))
                .toList();
        PodUsage each = PodUsage.of(trial.pod());
        return quotas.stream()
                .flatMap(quota ->
                        QuotaRules.shortage(quota, trial.refusal(), each, present, workload.podsToReplace()).stream())
                .findFirst();
    }

    /** Returns a pod as the workload's controller would make it, with the labels that Steward needs to send it. */
    private KubernetesObject podOf(KubernetesObject workload) {
        Owner owner = Owner.of(workload).orElseThrow();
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
                .withAll(Labels.ofStated(owner.model(), observed.name()), "metadata", "labels")
                .with(List.copyOf(volumes.values()), "spec", "volumes");
        boolean accountIsToBeCreated = template.text("spec", "serviceAccountName")
                .flatMap(name -> observed.object(ResourceType.SERVICE_ACCOUNT.ref(name)))
                .filter(account -> account.live() == null)
                .isPresent();
        return accountIsToBeCreated ? pod.without("spec", "serviceAccountName").without("spec", "serviceAccount") : pod;
    }
}
