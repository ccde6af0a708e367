package dev.steward.cli.file;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.SafeText;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Removes the namespace from manifests, so that their objects are created in the model's namespace. */
final class ManifestNamespaceRemover {
    private static final String FIELD = "metadata.namespace";

    private ManifestNamespaceRemover() {}

    /**
     * Returns the changed manifests. Reports a notice if they state one namespace, and a fault if they state several.
     */
    static List<ParsedManifest> remove(List<ParsedManifest> manifests, Consumer<ParsedCliInput> findings) {
        Map<String, ParsedManifest> firstUses = firstUses(manifests);
        if (firstUses.isEmpty()) {
            return manifests;
        }
        if (firstUses.size() > 1) {
            String all = firstUses.entrySet().stream()
                    .map(use -> SafeText.quoted(use.getKey()) + " ("
                            + use.getValue().place() + ")")
                    .collect(joining(", "));
            findings.accept(List.copyOf(firstUses.values())
                    .get(1)
                    .fault(
                            FIELD,
                            "an application lives in one namespace, so apply each of these to a model of its own: "
                                    + all));
            return manifests;
        }
        String namespace = firstUses.keySet().iterator().next();
        findings.accept(
                firstUses
                        .values()
                        .iterator()
                        .next()
                        .notice(
                                FIELD,
                                "The namespace " + SafeText.quoted(namespace)
                                        + " is replaced by the model's. Host names and other texts that contain it stay as written."));
        return manifests.stream()
                .map(manifest -> manifest.with(without(namespace, manifest.object())))
                .toList();
    }

    private static Map<String, ParsedManifest> firstUses(List<ParsedManifest> manifests) {
        var uses = new LinkedHashMap<String, ParsedManifest>();
        manifests.stream()
                .filter(manifest -> !manifest.object().namespace().isEmpty())
                .forEach(manifest -> uses.putIfAbsent(manifest.object().namespace(), manifest));
        if (uses.isEmpty()) {
            // Many charts name the release's namespace only where they bind their own account.
            Set<ObjectRef> own =
                    manifests.stream().map(manifest -> manifest.object().ref()).collect(toSet());
            for (ParsedManifest manifest : manifests) {
                accounts(manifest.object())
                        .filter(subject -> subject.has("namespace")
                                && own.contains(new ObjectRef(
                                        "",
                                        "ServiceAccount",
                                        subject.text("name").orElse(""))))
                        .forEach(subject ->
                                uses.putIfAbsent(subject.text("namespace").orElseThrow(), manifest));
            }
        }
        return uses;
    }

    /**
     * Removes the namespace from a RoleBinding's subjects too. Kubernetes then looks for them in the binding's
     * namespace.
     */
    private static KubernetesObject without(String namespace, KubernetesObject object) {
        KubernetesObject moved = object.without("metadata", "namespace");
        if (accounts(object).findAny().isEmpty() || !(object.at("subjects").value() instanceof List<?> subjects)) {
            return moved;
        }
        return moved.with(
                subjects.stream()
                        .map(subject -> subjectWithout(namespace, subject))
                        .toList(),
                "subjects");
    }

    private static Object subjectWithout(String namespace, Object subject) {
        var view = new JsonView(subject);
        var fields = new LinkedHashMap<>(view.fields());
        return fields.remove("namespace", namespace) ? fields : subject;
    }

    private static Stream<JsonView> accounts(KubernetesObject object) {
        return object.ref().is("rbac.authorization.k8s.io", "RoleBinding")
                ? object.at().each("subjects").filter(subject -> subject.is("ServiceAccount", "kind"))
                : Stream.empty();
    }
}
