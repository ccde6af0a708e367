package dev.steward.system.route;

import static dev.steward.system.route.SeededSpecificationChoices.entry;

/**
 * Generates the parts of a pod that are written the same in the short form and in manifests. A pod may use the
 * Secret {@code mine} and the ConfigMap {@code theirs}, which the test creates.
 */
record RandomPodSpecGenerator(SeededSpecificationChoices choices, InjectedApplicationSpecFlaw flaw) {
    private static final String[] PROBES = {
        "{httpGet: {port: 80}}",
        "{httpGet: {port: 81, path: /up, scheme: HTTPS, httpHeaders: [{name: A, value: b}]}, periodSeconds: 5}",
        "{tcpSocket: {port: 80}, failureThreshold: 7, timeoutSeconds: 2}",
        "{exec: {command: [check]}, initialDelaySeconds: 1}",
        "{grpc: {port: 80}}"
    };

    /** Returns a whole pod template of a manifest, with these further fields of its {@code spec}. */
    String template(String labels, String fields) {
        String main = "{name: main, " + containerFields()
                + flaw.when(
                        InjectedApplicationSpecFlaw.MISSING_SECRET,
                        "envFrom: [{secretRef: {name: absent}}], ",
                        choices.optional(
                                "envFrom",
                                "[{secretRef: {name: mine}}]",
                                "[{configMapRef: {name: theirs}, prefix: X_}, {secretRef: {name: mine}}]"))
                + choices.optional(
                        "env",
                        "[{name: A, value: '1'}, {name: B, value: '$(A)'}]",
                        "[{name: B, value: '2'}, {name: A, value: '$(B)'}]",
                        "[{name: A, valueFrom: {secretKeyRef: {name: mine, key: key}}}, {name: B, value: ''}]",
                        "[{name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]",
                        "[{name: A, value: '1'}, {name: A, value: '2'}]")
                + choices.optional(
                        "ports",
                        "[{containerPort: 80, name: web}]",
                        "[{containerPort: 81, name: web}, {containerPort: 80}]",
                        "[{containerPort: 53}, {containerPort: 53, protocol: UDP}]",
                        "[{containerPort: 53, protocol: UDP}]")
                + containerSettings() + "}";
        String sidecar = "{name: sidecar, image: 'sidecar:1'}";
        return "{metadata: {labels: {" + labels + choices.optional("tier", "front", "back") + "}, " + annotations()
                + "}, spec: {" + fields + podSettings() + "containers: ["
                + choices.oneOf("containers", main, main, main + ", " + sidecar, sidecar + ", " + main) + "]}}";
    }

    String containerFields() {
        // The default of imagePullPolicy depends on the tag.
        String image = choices.oneOf("image", "a:1", "a:2", "a:latest");
        return entry(
                        "image",
                        "'" + flaw.when(InjectedApplicationSpecFlaw.WRONG_IMAGE, "registry.invalid/a:1", image) + "'")
                + choices.optional("command", "[run]", "[sh, -c]")
                + choices.optional("args", "[-v]", "[-v, -q]", "[-q, -v]")
                + flaw.when(
                        InjectedApplicationSpecFlaw.REQUEST_ABOVE_LIMIT,
                        "resources: {requests: {cpu: 2}, limits: {cpu: 1}}, ",
                        choices.optional(
                                "resources",
                                "{requests: {cpu: 0.5}}",
                                "{limits: {memory: 1024Mi}}",
                                "{requests: {cpu: 100m, memory: 1Gi}, limits: {cpu: 1}}"))
                + choices.optional("livenessProbe", PROBES)
                + choices.optional("readinessProbe", PROBES)
                + choices.optional("startupProbe", PROBES);
    }

    /** Returns the fields of a container that the short form has only in {@code podTemplate}. */
    String containerSettings() {
        return choices.optional(
                        "imagePullPolicy",
                        "Never",
                        SeededSpecificationChoices.ABSENT,
                        SeededSpecificationChoices.ABSENT)
                + choices.optional("workingDir", "/srv")
                + choices.optional(
                        "lifecycle", "{preStop: {exec: {command: [stop]}}}", "{preStop: {httpGet: {port: 80}}}")
                + choices.in("container")
                        .optional(
                                "securityContext",
                                "{allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}",
                                "{runAsUser: 0, readOnlyRootFilesystem: true}");
    }

    String annotations() {
        return flaw.when(
                InjectedApplicationSpecFlaw.CRASH,
                "annotations: {simulated.steward.dev/exit-code: '1'}, ",
                choices.optional("annotations", "{a: '1'}", "{a: '2', b: ''}"));
    }

    String podSettings() {
        return flaw.when(InjectedApplicationSpecFlaw.UNKNOWN_FIELD, "tolerashuns: [{key: a}], ", "")
                + choices.optional(
                        "volumes",
                        "[{name: v, emptyDir: {}}]",
                        "[{name: v, emptyDir: {sizeLimit: 0.5Gi}}, {name: w, secret: {secretName: mine}}]",
                        "[{name: w, emptyDir: {}}, {name: v, configMap: {name: theirs, defaultMode: 256}}]",
                        "[{name: v, configMap: {name: theirs}}]",
                        "[{name: v, projected: {sources: [{secret: {name: mine}}]}}]")
                + choices.optional(
                        "initContainers",
                        "[{name: first, image: 'i:1'}, {name: then, image: 'i:1', args: [-v]}]",
                        "[{name: then, image: 'i:2'}, {name: first, image: 'i:1'}]",
                        "[{name: then, image: 'i:1'}]")
                + choices.optional("tolerations", "[{key: a, operator: Exists}]", "[{key: a, value: b}, {key: c}]")
                + choices.optional("securityContext", "{fsGroup: 1}", "{seccompProfile: {type: RuntimeDefault}}", "{}")
                + choices.optional("terminationGracePeriodSeconds", "0", "5")
                + choices.optional("enableServiceLinks", "false")
                + choices.optional("nodeSelector", "{disk: fast}", "{pool: a}")
                + choices.optional("hostAliases", "[{ip: 192.0.2.1, hostnames: [a]}]")
                + choices.oneOf(
                        "dns", "", "dnsPolicy: Default, ", "dnsPolicy: None, dnsConfig: {nameservers: [192.0.2.2]}, ");
    }
}
