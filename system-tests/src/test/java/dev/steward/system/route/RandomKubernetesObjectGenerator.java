package dev.steward.system.route;

import static dev.steward.system.route.SeededSpecificationChoices.ABSENT;
import static dev.steward.system.route.SeededSpecificationChoices.entry;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Generates the {@code objects} of a specification, of every default kind. If the specification has no short form,
 * some of them take the names that the short form's objects would have.
 */
final class RandomKubernetesObjectGenerator {
    private final RandomApplicationSpec generated;
    private final SeededSpecificationChoices choices;
    private final boolean hasUnits;
    private final List<String> objects = new ArrayList<>();

    RandomKubernetesObjectGenerator(
            RandomApplicationSpec generated, SeededSpecificationChoices choices, boolean hasUnits) {
        this.generated = generated;
        this.choices = choices;
        this.hasUnits = hasUnits;
    }

    String field() {
        boolean isValid = generated.flaw() == InjectedApplicationSpecFlaw.NONE;
        String account = hasUnits ? "own" : "app";
        boolean hasAccount =
                addWithChance(40, "v1", "ServiceAccount", account, RandomKubernetesObjectGenerator::account);
        String runsAs = hasAccount ? choices.optional("serviceAccountName", account) : "";
        addWithChance(hasUnits ? 30 : isValid ? 70 : 100, "apps/v1", "Deployment", "web", it -> deployment(it, runsAs));
        addWithChance(30, "apps/v1", "StatefulSet", "pg", it -> statefulSet(it, "pg"));
        addWithChance(40, "v1", "Service", "web", it -> service(it, "web", RandomApplicationSpec.WEB_NODE_PORT));
        if (!hasUnits) {
            addWithChance(15, "apps/v1", "StatefulSet", "app", it -> statefulSet(it, "app"));
            addWithChance(50, "v1", "Service", "app", it -> service(it, "app", RandomApplicationSpec.UNITS_NODE_PORT));
            addWithChance(30, "v1", "Service", "app-endpoints", _ -> "spec: {clusterIP: None, selector: {app: web}}");
        }
        addWithChance(25, "batch/v1", "Job", "migrate", it -> "spec: " + job(it));
        addWithChance(30, "batch/v1", "CronJob", "nightly", RandomKubernetesObjectGenerator::cronJob);
        addWithChance(30, "networking.k8s.io/v1", "Ingress", "web", RandomKubernetesObjectGenerator::ingress);
        addWithChance(hasUnits ? 40 : 100, "v1", "ConfigMap", "settings", this::configMap);
        addWithChance(40, "v1", "Secret", "keys", this::secret);
        addWithChance(
                30, "v1", "PersistentVolumeClaim", "files", it -> "spec: " + claim(it, "PersistentVolumeClaim files"));
        addWithChance(30, "policy/v1", "PodDisruptionBudget", "web", RandomKubernetesObjectGenerator::disruptionBudget);
        addWithChance(
                isValid ? 25 : 0,
                "autoscaling/v2",
                "HorizontalPodAutoscaler",
                "web",
                RandomKubernetesObjectGenerator::autoscaler);
        addWithChance(
                30, "networking.k8s.io/v1", "NetworkPolicy", "web", RandomKubernetesObjectGenerator::networkPolicy);
        addWithChance(
                generated.flaw() == InjectedApplicationSpecFlaw.REFUSED_OBJECT ? 100 : 0,
                "v1",
                "Service",
                "refused",
                _ -> "spec: {ports: [{port: 0}]}");
        addWithChance(
                generated.flaw() == InjectedApplicationSpecFlaw.KIND_NOT_ALLOWED ? 100 : 0,
                "v1",
                "LimitRange",
                "limits",
                _ -> "spec: {limits: []}");
        return objects.isEmpty() ? "" : entry("objects", "[" + String.join(", ", objects) + "]");
    }

    private boolean addWithChance(
            int percent,
            String apiVersion,
            String kind,
            String name,
            Function<SeededSpecificationChoices, String> fields) {
        SeededSpecificationChoices own = choices.in(kind + " " + name);
        if (!own.has("stated", percent)) {
            return false;
        }
        SeededSpecificationChoices metadata = own.in("metadata");
        String harmless = kind.equals("Secret") ? "steward/not-secret: 'true', " : "";
        objects.add("{apiVersion: %s, kind: %s, metadata: {name: %s, %s annotations: {%s}}, %s}"
                .formatted(
                        apiVersion,
                        kind,
                        name,
                        metadata.optional("labels", "{a: '1'}", "{b: '', app.kubernetes.io/name: theirs}"),
                        harmless + metadata.optional("note", "one", "two"),
                        fields.apply(own)));
        return true;
    }

    private String deployment(SeededSpecificationChoices it, String runsAs) {
        String labels = generated.immutable(
                "Deployment web", it.rarelyChanging("selector", "app: web, ", "app: web, v: '2', "));
        return "spec: {" + workload(it, labels, runsAs)
                + it.optional(
                        "strategy",
                        "{type: Recreate}",
                        "{type: RollingUpdate}",
                        "{rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}",
                        "{type: RollingUpdate, rollingUpdate: {maxSurge: 50%}}")
                + it.optional("progressDeadlineSeconds", "300") + "}";
    }

    private String statefulSet(SeededSpecificationChoices it, String name) {
        String object = "StatefulSet " + name;
        String fixed = generated.immutable(
                object,
                entry("serviceName", it.rarelyChanging("serviceName", ABSENT, "pg"))
                        + entry("podManagementPolicy", it.rarelyChanging("policy", ABSENT, "Parallel")));
        String storage = generated.storage(object, it.rarelyChanging("storage", "", "data", "data"));
        return "spec: {" + fixed + workload(it, "app: " + name + ", ", "")
                + it.optional("updateStrategy", "{type: RollingUpdate}", "{rollingUpdate: {partition: 0}}")
                + it.optional("persistentVolumeClaimRetentionPolicy", "{whenDeleted: Delete, whenScaled: Delete}")
                + (storage.isEmpty()
                        ? ""
                        : "volumeClaimTemplates: [{metadata: {name: data}, spec: " + claim(it, object) + "}]")
                + "}";
    }

    private String workload(SeededSpecificationChoices it, String labels, String podFields) {
        return (generated.flaw() == InjectedApplicationSpecFlaw.NONE
                        ? it.optional("replicas", "0", "1", "1", "2")
                        : "replicas: 1, ")
                + it.optional("revisionHistoryLimit", "0", "3")
                + entry("selector", "{matchLabels: {" + labels + "}}")
                + entry(
                        "template",
                        new RandomPodSpecGenerator(it.in("pod"), generated.flaw()).template(labels, podFields));
    }

    private String service(SeededSpecificationChoices it, String name, String nodePort) {
        String fixed = generated.immutable(
                "Service " + name,
                it.rarelyChanging(
                        "fixed",
                        "",
                        "",
                        "",
                        "",
                        "clusterIP: None, ",
                        "type: LoadBalancer, loadBalancerClass: a.test/b, "));
        String type = fixed.isEmpty()
                ? it.oneOf(
                        "type",
                        "",
                        "type: ClusterIP, internalTrafficPolicy: Local, ",
                        "type: NodePort, ",
                        "type: NodePort, externalTrafficPolicy: Local, ",
                        "type: LoadBalancer, ",
                        "type: LoadBalancer, externalTrafficPolicy: Local, loadBalancerSourceRanges: [192.0.2.0/24], ",
                        "type: LoadBalancer, allocateLoadBalancerNodePorts: false, ",
                        "type: ExternalName, externalName: db.example.test, ")
                : fixed;
        String pinned = type.matches("type: (NodePort|LoadBalancer).*") ? entry("nodePort", nodePort) : "";
        return "spec: {" + type
                + it.field(
                        "ports",
                        "[{port: 80}]",
                        "[{port: 80, targetPort: web, appProtocol: http}]",
                        "[{port: 80, name: a, targetPort: 8080}, {port: 81, name: b}]",
                        "[{port: 81, name: a}, {port: 80, name: b}]",
                        "[{port: 53, name: a}, {port: 53, name: b, protocol: UDP}]",
                        "[{port: 80, name: a, " + pinned + "}]",
                        "[{port: 80, name: a}, {port: 81, name: b, " + pinned + "}]")
                + it.optional("selector", "{app: web}", "{app: web, tier: front}", "{tier: back}")
                + it.optional("publishNotReadyAddresses", "true")
                + it.oneOf(
                        "affinity",
                        "",
                        "sessionAffinity: ClientIP",
                        "sessionAffinity: ClientIP, sessionAffinityConfig: {clientIP: {timeoutSeconds: 60}}")
                + "}";
    }

    private static String job(SeededSpecificationChoices it) {
        String policy = it.field("restartPolicy", "Never", "OnFailure");
        return "{" + it.optional("backoffLimit", "0", "2")
                + it.optional("ttlSecondsAfterFinished", "3600", "7200")
                + it.optional("suspend", "false")
                + entry(
                        "template",
                        new RandomPodSpecGenerator(it.in("pod"), InjectedApplicationSpecFlaw.NONE).template("", policy))
                + "}";
    }

    /** Generates a CronJob that never runs, because February has no 30th or 31st. */
    private static String cronJob(SeededSpecificationChoices it) {
        return "spec: {" + it.field("schedule", "'0 0 30 2 *'", "'5 4 31 2 *'")
                + it.optional("timeZone", "Etc/UTC")
                + it.optional("concurrencyPolicy", "Forbid", "Replace")
                + it.optional("suspend", "true", "false")
                + it.optional("successfulJobsHistoryLimit", "0", "1")
                + "jobTemplate: {spec: " + job(it.in("job")) + "}}";
    }

    private static String ingress(SeededSpecificationChoices it) {
        String backend = it.oneOf(
                "backend",
                "{service: {name: web, port: {number: 80}}}",
                "{service: {name: web, port: {name: a}}}",
                "{resource: {apiGroup: example.test, kind: Bucket, name: files}}");
        String rule = "{host: a.test, http: {paths: [{path: /, pathType: Prefix, backend: " + backend + "}]}}";
        return "spec: {" + it.optional("ingressClassName", "one", "two")
                + it.optional("tls", "[{hosts: [a.test], secretName: mine}]")
                + it.oneOf(
                        "routes",
                        "defaultBackend: " + backend,
                        "rules: [" + rule + "]",
                        "defaultBackend: " + backend + ", rules: [{host: b.test}, " + rule + "]")
                + "}";
    }

    private String configMap(SeededSpecificationChoices it) {
        return possiblyImmutable(
                it,
                "ConfigMap settings",
                "",
                it.oneOf(
                        "content",
                        "",
                        "data: {a: '1'}",
                        "data: {a: '2', b: ''}",
                        "data: {b: x}, binaryData: {a: AAEC}"));
    }

    private String secret(SeededSpecificationChoices it) {
        return possiblyImmutable(
                it,
                "Secret keys",
                entry("type", it.rarelyChanging("type", ABSENT, "Opaque", "example.test/own")),
                it.oneOf(
                        "content",
                        "",
                        "data: {a: MQ==}",
                        "stringData: {a: '2', b: x}",
                        "data: {b: ''}, stringData: {c: x}"));
    }

    private String possiblyImmutable(SeededSpecificationChoices it, String object, String fixed, String content) {
        return it.rarelyChanging("immutable", "", "", "", "", "true").isEmpty()
                ? generated.immutable(object, fixed) + content
                : generated.immutable(object, "immutable: true, " + fixed + content);
    }

    private static String account(SeededSpecificationChoices it) {
        return it.optional("automountServiceAccountToken", "true", "false")
                + it.optional("imagePullSecrets", "[{name: one}]", "[{name: two}, {name: one}]")
                + it.optional("secrets", "[{name: mine}]");
    }

    private String claim(SeededSpecificationChoices it, String object) {
        String fixed = entry("accessModes", it.rarelyChanging("accessModes", "[ReadWriteOnce]", "[ReadWriteMany]"))
                + entry("storageClassName", it.rarelyChanging("class", ABSENT, "standard"))
                + entry("volumeMode", it.rarelyChanging("volumeMode", ABSENT, "Filesystem", "Block"));
        return "{" + generated.storage(object, fixed) + "resources: {requests: {storage: " + generated.size(object, it)
                + "}}}";
    }

    private static String disruptionBudget(SeededSpecificationChoices it) {
        return "spec: {" + it.oneOf("budget", "minAvailable: 1, ", "minAvailable: 50%, ", "maxUnavailable: 0, ")
                + it.optional("unhealthyPodEvictionPolicy", "AlwaysAllow")
                + it.optional(
                        "selector",
                        "{}",
                        "{matchLabels: {app: web}}",
                        "{matchExpressions: [{key: app, operator: Exists}]}")
                + "}";
    }

    /**
     * Generates an autoscaler that never scales, because its range includes every number of replicas that a route
     * runs.
     */
    private static String autoscaler(SeededSpecificationChoices it) {
        String cpu = "{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}";
        String memory = "{type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 0.5Gi}}}";
        return "spec: {" + it.optional("minReplicas", "1") + it.field("maxReplicas", "3", "4")
                + it.field(
                        "scaleTargetRef",
                        "{apiVersion: apps/v1, kind: Deployment, name: web}",
                        "{apiVersion: apps/v1, kind: StatefulSet, name: app}")
                + it.optional("metrics", "[" + cpu + "]", "[" + memory + ", " + cpu + "]")
                + it.optional(
                        "behavior",
                        "{scaleDown: {stabilizationWindowSeconds: 60}}",
                        "{scaleUp: {selectPolicy: Min, policies: [{type: Pods, value: 1, periodSeconds: 60}]}}")
                + "}";
    }

    private static String networkPolicy(SeededSpecificationChoices it) {
        return "spec: {" + it.field("podSelector", "{}", "{matchLabels: {app: web}}")
                + it.optional("policyTypes", "[Ingress]", "[Ingress, Egress]", ABSENT)
                + it.optional("ingress", "[]", "[{}]", "[{from: [{podSelector: {}}], ports: [{port: 80}]}]")
                + it.optional(
                        "egress", "[{to: [{ipBlock: {cidr: 192.0.2.0/24}}]}]", "[{ports: [{port: 53, protocol: UDP}]}]")
                + "}";
    }
}
