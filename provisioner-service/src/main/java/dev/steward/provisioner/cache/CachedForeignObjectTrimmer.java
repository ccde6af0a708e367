package dev.steward.provisioner.cache;

import dev.steward.events.EventLimits;
import dev.steward.events.SafeText;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.provisioner.model.rules.NetworkPolicyRules;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reduces other parties' objects to what the rules read, so that their size does not decide the size of the cache. */
final class CachedForeignObjectTrimmer {
    private static final Set<String> METADATA =
            Set.of("name", "namespace", "uid", "resourceVersion", "generation", "deletionTimestamp");
    private static final Pattern READ_KEYS = Pattern.compile("steward/|juju|^app\\.kubernetes\\.io/");
    private static final int MOST_KEYS = 32;

    private CachedForeignObjectTrimmer() {}

    /** Reduces a StatefulSet, a Service or a claim. */
    static KubernetesObject reduce(KubernetesObject object) {
        List<Map<String, Object>> claimTemplates = object.at("spec")
                .each("volumeClaimTemplates")
                .limit(EventLimits.STORAGE)
                .map(template ->
                        withFewMarks(new KubernetesObject(template.fields())).json())
                .toList();
        // An exposed Service keeps what its network policy is made from.
        KubernetesObject reduced = NetworkPolicyRules.isExposed(object)
                ? object
                : object.without("spec", "selector").without("spec", "ports");
        return withFewMarks(reduced)
                .without("spec", "template")
                .with(claimTemplates.isEmpty() ? null : claimTemplates, "spec", "volumeClaimTemplates");
    }

    /** Reduces a Secret that may be copied. Without its labels it is nobody's, whatever they say. */
    static KubernetesObject reduceSecret(KubernetesObject secret) {
        return withFewMarks(secret).without("metadata", "labels").without("metadata", "annotations");
    }

    static KubernetesObject reduceEvent(KubernetesObject event) {
        return withFewMarks(event)
                .without("count")
                .with(event.at().text("message").map(SafeText::reportable).orElse(null), "message");
    }

    private static KubernetesObject withFewMarks(KubernetesObject object) {
        var metadata = new LinkedHashMap<>(object.at("metadata").fields());
        metadata.keySet().retainAll(METADATA);
        metadata.put("labels", marksThatAreRead(object.at("metadata", "labels")));
        metadata.put("annotations", marksThatAreRead(object.at("metadata", "annotations")));
        return object.with(metadata, "metadata");
    }

    private static Map<String, Object> marksThatAreRead(JsonView marks) {
        var kept = new LinkedHashMap<String, Object>();
        marks.fields().entrySet().stream()
                .filter(mark -> READ_KEYS.matcher(mark.getKey()).find()
                        && String.valueOf(mark.getValue()).length() <= EventLimits.NAME_LENGTH)
                .limit(MOST_KEYS)
                .forEach(mark -> kept.put(mark.getKey(), mark.getValue()));
        return kept;
    }
}
