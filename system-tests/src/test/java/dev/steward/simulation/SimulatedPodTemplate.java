package dev.steward.simulation;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.Specification;
import dev.steward.provisioner.application.rules.AgentPasswordHistory;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The parts of a pod template that differ in the simulation. Each specification of a history has a restart token of its own.
 *
 * @param variables the names of the container's variables, in order
 * @param passwordMark null until Steward restarts the pods for a new password
 */
record SimulatedPodTemplate(String token, String image, List<String> variables, String passwordMark) {

    static SimulatedPodTemplate of(Specification specification) {
        var container = specification.containers().getFirst();
        return new SimulatedPodTemplate(
                specification.restartToken(),
                container.image(),
                List.copyOf(container.env().keySet()),
                null);
    }

    static SimulatedPodTemplate of(KubernetesObject statefulSet) {
        JsonView template = statefulSet.at("spec", "template");
        JsonView container = template.each("spec", "containers").findFirst().orElseThrow();
        return new SimulatedPodTemplate(
                template.text("metadata", "annotations", WorkloadKindHandler.RESTART_TOKEN)
                        .orElseThrow(),
                container.text("image").orElseThrow(),
                container
                        .each("env", "name")
                        .flatMap(name -> name.text().stream())
                        .toList(),
                null);
    }

    SimulatedPodTemplate withImage(String next) {
        return new SimulatedPodTemplate(token, next, variables, passwordMark);
    }

    SimulatedPodTemplate withVariables(Collection<String> added) {
        return new SimulatedPodTemplate(
                token,
                image,
                Stream.concat(variables.stream(), added.stream())
                        .distinct()
                        .sorted()
                        .toList(),
                passwordMark);
    }

    SimulatedPodTemplate withPasswordMark(String next) {
        return new SimulatedPodTemplate(token, image, variables, next);
    }

    boolean includes(SimulatedPodTemplate stated) {
        return token.equals(stated.token) && image.equals(stated.image) && variables.containsAll(stated.variables);
    }

    String revision() {
        return token + image + variables + passwordMark;
    }

    /** Returns the StatefulSet's manifest with this template in it. */
    KubernetesObject writtenInto(KubernetesObject manifest) {
        KubernetesObject container = new KubernetesObject(manifest.at("spec")
                        .each("template", "spec", "containers")
                        .findFirst()
                        .orElseThrow()
                        .fields())
                .with(image, "image")
                .with(
                        variables.stream()
                                .map(name -> Map.of("name", name, "value", "1"))
                                .toList(),
                        "env");
        return manifest.with(List.of(container.json()), "spec", "template", "spec", "containers")
                .with(token, "spec", "template", "metadata", "annotations", WorkloadKindHandler.RESTART_TOKEN)
                .with(passwordMark, "spec", "template", "metadata", "annotations", AgentPasswordHistory.RESTARTED_FOR);
    }

    /** Returns the {@code managedFields} of a person who has added these variables, and has set all that is not as stated. */
    Map<String, Object> fieldSetOfEdits(SimulatedPodTemplate stated, Set<String> added) {
        Map<String, Object> whole = Map.of();
        Map<String, Object> env = added.stream()
                .collect(toMap(
                        name -> "k:{\"name\":\"" + name + "\"}",
                        _ -> Map.of(".", whole, "f:name", whole, "f:value", whole)));
        Map<String, Object> container = new KubernetesObject(whole)
                .with(image.equals(stated.image) ? null : whole, "f:image")
                .with(env.isEmpty() ? null : env, "f:env")
                .json();
        return new KubernetesObject(whole)
                .with(
                        container.isEmpty() ? null : container,
                        "f:spec",
                        "f:template",
                        "f:spec",
                        "f:containers",
                        "k:{\"name\":\"main\"}")
                .with(
                        token.equals(stated.token) ? null : whole,
                        "f:spec",
                        "f:template",
                        "f:metadata",
                        "f:annotations",
                        "f:" + WorkloadKindHandler.RESTART_TOKEN)
                .json();
    }
}
