package dev.steward.provisioner.kinds;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a pod template: its {@code metadata} and its {@code spec}. */
public record PodTemplate(JsonView json) {
    public Stream<JsonView> containers() {
        return Stream.of("containers", "initContainers", "ephemeralContainers")
                .flatMap(list -> json.each("spec", list));
    }

    public Stream<String> images() {
        return containers().flatMap(container -> container.text("image").stream());
    }

    public Stream<ConfigReference> references() {
        return Stream.of(
                        references(ResourceType.SECRET, "secretKeyRef", "secretRef", "secret"),
                        references(ResourceType.CONFIG_MAP, "configMapKeyRef", "configMapRef", "configMap"),
                        json.each("spec").flatMap(ConfigReference::pullSecrets))
                .flatMap(Function.identity());
    }

    /**
     * The server copies {@code serviceAccountName} into the older {@code serviceAccount}, and back if only that is left.
     * So an update that names no account has to clear the copy, or the pods would keep the account.
     */
    static KubernetesObject clearingAccountAlias(KubernetesObject object, String... templatePath) {
        var template = new KubernetesObject(object.at(templatePath).fields());
        return template.at("spec").has("serviceAccountName")
                        || template.at("spec").has("serviceAccount")
                ? object
                : object.with(template.with("", "spec", "serviceAccount").json(), templatePath);
    }

    /** Finds each object that has a {@code spec} with {@code containers}, at any depth. */
    static Stream<PodTemplate> findIn(JsonView json) {
        return json.each()
                .flatMap(one -> one.at("spec").has("containers")
                        ? Stream.of(new PodTemplate(one))
                        : one.fields().values().stream().flatMap(child -> findIn(new JsonView(child))));
    }

    private Stream<ConfigReference> references(ResourceType type, String variable, String allVariables, String volume) {
        return Stream.of(
                        containers().flatMap(container -> container.each("env", "valueFrom", variable)),
                        containers().flatMap(container -> container.each("envFrom", allVariables)),
                        json.each("spec", "volumes", volume),
                        json.each("spec", "volumes", "projected", "sources", volume))
                .flatMap(Function.identity())
                .flatMap(source -> ConfigReference.of(type, source));
    }
}
