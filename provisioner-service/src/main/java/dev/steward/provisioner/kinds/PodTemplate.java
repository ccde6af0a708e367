package dev.steward.provisioner.kinds;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a pod template: its {@code metadata} and its {@code spec}. */
public record PodTemplate(JsonView json) {
    private static final String PULL_POLICY = "imagePullPolicy";

    public Stream<JsonView> containers() {
        return Stream.of("containers", "initContainers", "ephemeralContainers")
                .flatMap(list -> json.each("spec", list));
    }

    public Stream<String> images() {
        return containers().flatMap(container -> container.text("image").stream());
    }

    public Stream<SecretOrConfigMapReference> references() {
        return Stream.of(
                        references(ResourceType.SECRET, "secretKeyRef", "secretRef", "secret"),
                        references(ResourceType.CONFIG_MAP, "configMapKeyRef", "configMapRef", "configMap"),
                        json.each("spec").flatMap(SecretOrConfigMapReference::pullSecrets))
                .flatMap(Function.identity());
    }

    /** Adds to the object's pod template what an update has to send, so that it ends as a new object would. */
    static KubernetesObject forUpdate(KubernetesObject desired, KubernetesObject live, String... templatePath) {
        var template = clearingAccountAlias(
                new KubernetesObject(desired.at(templatePath).fields()));
        for (String list : List.of("containers", "initContainers")) {
            Map<String, JsonView> running = new HashMap<>();
            live.at(templatePath).each("spec", list).forEach(container -> running.put(nameOf(container), container));
            List<Map<String, Object>> containers = template.at("spec")
                    .each(list)
                    .map(container -> withPullPolicy(container, running.get(nameOf(container))))
                    .toList();
            template = containers.isEmpty() ? template : template.with(containers, "spec", list);
        }
        return desired.with(template.json(), templatePath);
    }

    /** The default depends on the image's tag, and the server would keep the one that it filled in for the old image. */
    private static Map<String, Object> withPullPolicy(JsonView container, @Nullable JsonView running) {
        boolean isOutdated = running != null
                && !container.has(PULL_POLICY)
                && running.is(defaultPullPolicy(running), PULL_POLICY)
                && !running.is(defaultPullPolicy(container), PULL_POLICY);
        return isOutdated
                ? new KubernetesObject(container.fields())
                        .with(defaultPullPolicy(container), PULL_POLICY)
                        .json()
                : container.fields();
    }

    private static String defaultPullPolicy(JsonView container) {
        String image = container.text("image").orElse("");
        String name = image.substring(image.lastIndexOf('/') + 1);
        return !name.contains(":") || name.endsWith(":latest") || name.contains(":latest@") ? "Always" : "IfNotPresent";
    }

    private static String nameOf(JsonView container) {
        return container.text("name").orElse("");
    }

    /**
     * The server copies {@code serviceAccountName} into the older {@code serviceAccount}, and back if only that is left.
     * So an update that names no account has to clear the copy, or the pods would keep the account.
     */
    private static KubernetesObject clearingAccountAlias(KubernetesObject template) {
        return template.at("spec").has("serviceAccountName")
                        || template.at("spec").has("serviceAccount")
                ? template
                : template.with("", "spec", "serviceAccount");
    }

    /** Finds each object that has a {@code spec} with {@code containers}, at any depth. */
    static Stream<PodTemplate> findIn(JsonView json) {
        Stream.Builder<PodTemplate> found = Stream.builder();
        collect(json, found);
        return found.build();
    }

    private static void collect(JsonView json, Stream.Builder<PodTemplate> found) {
        if (json.value() instanceof List<?> items) {
            items.forEach(item -> collect(new JsonView(item), found));
        } else if (json.has("spec", "containers")) {
            found.add(new PodTemplate(json));
        } else {
            json.fields().values().forEach(child -> collect(new JsonView(child), found));
        }
    }

    private Stream<SecretOrConfigMapReference> references(
            ResourceType type, String variable, String allVariables, String volume) {
        return Stream.of(
                        containers().flatMap(container -> container.each("env", "valueFrom", variable)),
                        containers().flatMap(container -> container.each("envFrom", allVariables)),
                        json.each("spec", "volumes", volume),
                        json.each("spec", "volumes", "projected", "sources", volume))
                .flatMap(Function.identity())
                .flatMap(source -> SecretOrConfigMapReference.of(type, source));
    }
}
