package dev.steward.system.route;

import static dev.steward.system.route.SeededSpecificationChoices.ABSENT;
import static dev.steward.system.route.SeededSpecificationChoices.entry;

/** Generates the fields of the short form, for the application {@code app}. */
record ShortFormGenerator(RandomApplicationSpec generated, SeededSpecificationChoices choices) {
    private static final String WORKLOAD = "StatefulSet app";

    String fields() {
        generated.immutable(WORKLOAD, "the short form's");
        generated.immutable("Service app", "");
        String storage = generated.storage(WORKLOAD, choices.rarelyChanging("storage", "", "data", "data", "files"));
        String serviceType = choices.oneOf("type", ABSENT, ABSENT, "ClusterIP", "NodePort", "LoadBalancer");
        String annotations = choices.in("service").optional("annotations", "{a: '1'}", "{b: '2'}");
        String main = mainContainer(storage, serviceType.matches("NodePort|LoadBalancer"));
        String second = "{name: second, "
                + new RandomPodSpecGenerator(choices.in("second"), InjectedApplicationSpecFlaw.NONE).containerFields()
                + choices.in("second").optional("ports", "[9000]") + "}";
        return entry(
                        "containers",
                        "[" + choices.oneOf("containers", main, main + ", " + second, second + ", " + main) + "]")
                + (storage.isEmpty() ? "" : entry("storage", "[" + storage(storage) + "]"))
                + ((serviceType + annotations).isEmpty()
                        ? ""
                        : "service: {" + entry("type", serviceType) + annotations + "}, ")
                + choices.optional("trust", "true", "false")
                + choices.optional("unitTeardown", "{timeout: 1ms}", "{timeout: 100ms}")
                + choices.optional("constraints", "{arch: arm64}", "{zones: [a, b]}", "{arch: amd64, zones: [b]}")
                + choices.optional("imagePullSecrets", "[one]", "[two, one]", "[one, two]")
                + (choices.has("podTemplate", 60) || generated.flaw() != InjectedApplicationSpecFlaw.NONE
                        ? podTemplate(storage)
                        : "")
                + generated.flaw().when(InjectedApplicationSpecFlaw.OLD_CHARM_FORMAT, "charmFormat: 1, ", "")
                + generated.flaw().when(InjectedApplicationSpecFlaw.STATUS_ONLY, "statusOnly: true, ", "");
    }

    private String mainContainer(String storage, boolean hasNodePorts) {
        SeededSpecificationChoices main = choices.in("main");
        return "{name: main, " + new RandomPodSpecGenerator(main, generated.flaw()).containerFields()
                + main.optional("env", "{A: '1', B: '$(A)'}", "{B: '2', A: '$(B)'}", "{A: ''}", "{C: '3'}")
                + generated
                        .flaw()
                        .when(
                                InjectedApplicationSpecFlaw.MISSING_SECRET,
                                "envFromSecrets: {KEY: {secret: absent, key: key}}, ",
                                main.optional(
                                        "envFromSecrets",
                                        "{KEY: {secret: mine, key: key}}",
                                        "{KEY: {secret: mine, key: other}, MORE: {secret: mine, key: key}}"))
                + main.optional(
                        "ports",
                        "[80]",
                        "[81, 80]",
                        "[{port: 80, targetPort: 8080, name: web}, 81]",
                        "[{port: 81, name: web}, {port: 80, targetPort: 81}]",
                        "[53, {port: 53, protocol: UDP}]",
                        "[{port: 53, protocol: UDP}]",
                        "[{port: 80, " + (hasNodePorts ? entry("nodePort", RandomApplicationSpec.UNITS_NODE_PORT) : "")
                                + "}]",
                        "[80, {port: 81, "
                                + (hasNodePorts ? entry("nodePort", RandomApplicationSpec.UNITS_NODE_PORT) : "")
                                + "}]")
                + (storage.isEmpty() ? "" : main.optional("mounts", "{" + storage + ": /a}", "{" + storage + ": /b}"))
                + "}";
    }

    private String storage(String name) {
        String fixed = entry("name", name)
                + entry("storageClass", choices.rarelyChanging("storageClass", ABSENT, "standard"))
                + entry("accessMode", choices.rarelyChanging("accessMode", ABSENT, "ReadWriteOnce", "ReadWriteMany"));
        return "{" + generated.storage(WORKLOAD, fixed) + entry("size", generated.size(WORKLOAD, choices)) + "}";
    }

    private String podTemplate(String storage) {
        SeededSpecificationChoices overlay = choices.in("podTemplate");
        var pod = new RandomPodSpecGenerator(overlay, generated.flaw());
        String main = "{name: main, " + pod.containerSettings()
                + overlay.optional(
                        "env",
                        "[{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]",
                        "[{name: POD, value: none}]")
                + overlay.optional("envFrom", "[{configMapRef: {name: theirs}}]")
                + overlay.optional("ports", "[{containerPort: 53, protocol: UDP}]", "[{containerPort: 7000}]")
                + (storage.isEmpty()
                        ? ""
                        : overlay.optional("volumeMounts", "[{name: " + storage + ", mountPath: /c}]"))
                + "}";
        String sidecar =
                overlay.oneOf("sidecar", "", ", {name: sidecar, image: 's:1', ports: [{containerPort: 7001}]}");
        return "podTemplate: {metadata: {" + overlay.optional("labels", "{tier: front}", "{role: a}")
                + pod.annotations() + "}, spec: {" + pod.podSettings() + "containers: [" + main + sidecar + "]}}, ";
    }
}
