package dev.steward.provisioner.application.render;

import dev.steward.events.spec.JsonView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Merges {@code podTemplate} into a unit's pod. Objects merge, and so do the lists whose items have a key. */
final class PodTemplateOverlay {
    /** Maps the name of a list to the field that identifies its items. Items of {@code envFrom} have none, and all stay. */
    private static final Map<String, String> MERGE_KEYS = Map.of(
            "containers", "name",
            "env", "name",
            "envFrom", "",
            "imagePullSecrets", "name",
            "ports", "containerPort",
            "volumeMounts", "mountPath");

    private PodTemplateOverlay() {}

    /** Returns the merged JSON, which has not been validated. */
    static Map<String, Object> merge(Map<String, Object> base, Map<String, Object> overlay) {
        var merged = new LinkedHashMap<>(base);
        overlay.forEach((field, value) -> merged.merge(field, value, (own, added) -> merge(field, own, added)));
        return merged;
    }

    private static Object merge(String field, Object base, Object overlay) {
        if (base instanceof Map<?, ?> && overlay instanceof Map<?, ?>) {
            return merge(new JsonView(base).fields(), new JsonView(overlay).fields());
        }
        String key = MERGE_KEYS.get(field);
        return key != null && base instanceof List<?> items && overlay instanceof List<?> added
                ? mergeItems(key, items, added)
                : overlay;
    }

    private static List<Object> mergeItems(String key, List<?> items, List<?> added) {
        var merged = new ArrayList<Object>(items);
        var positions = new HashMap<String, Integer>();
        for (int i = 0; i < items.size(); i++) {
            int position = i;
            identify(key, items.get(i)).ifPresent(identity -> positions.put(identity, position));
        }
        for (Object item : added) {
            identify(key, item)
                    .map(positions::get)
                    .ifPresentOrElse(
                            position -> merged.set(position, merge("", merged.get(position), item)),
                            () -> merged.add(item));
        }
        return merged;
    }

    /** Kubernetes identifies a port by its number and its protocol. Other items have no protocol. */
    private static Optional<String> identify(String key, Object item) {
        var fields = new JsonView(item);
        return fields.text(key)
                .map(value -> value + "/" + fields.text("protocol").orElse("TCP"));
    }
}
