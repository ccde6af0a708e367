package dev.steward.kubernetes;

import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lays free-form JSON over a pod template. Objects merge, and so do the lists whose items have an identity. */
public final class Overlay {
    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

    /** From a list's field to the field that identifies an item. Items of {@code envFrom} have none, and all stay. */
    private static final Map<String, String> IDENTITIES = Map.of(
            "containers", "name",
            "env", "name",
            "envFrom", "",
            "imagePullSecrets", "name",
            "ports", "containerPort",
            "volumeMounts", "mountPath");

    private Overlay() {}

    /** The result is JSON that nobody has checked. */
    public static Object onto(PodTemplateSpec template, Map<String, Object> overlay) {
        return merge("", SERIALIZATION.convertValue(template, Map.class), overlay);
    }

    private static Object merge(String field, @Nullable Object base, Object overlay) {
        if (base instanceof Map<?, ?> fields && overlay instanceof Map<?, ?> added) {
            var merged = new LinkedHashMap<Object, Object>(fields);
            added.forEach((name, value) -> merged.put(name, merge(name.toString(), fields.get(name), value)));
            return merged;
        }
        String identity = IDENTITIES.get(field);
        return identity != null && base instanceof List<?> items && overlay instanceof List<?> added
                ? mergeItems(identity, items, added)
                : overlay;
    }

    private static List<Object> mergeItems(String identity, List<?> items, List<?> added) {
        var merged = new ArrayList<Object>(items);
        List<?> identities =
                items.stream().map(item -> identify(identity, item)).toList();
        for (Object item : added) {
            Optional<?> own = identify(identity, item);
            int index = own.isPresent() ? identities.indexOf(own) : -1;
            if (index < 0) {
                merged.add(item);
            } else {
                merged.set(index, merge("", merged.get(index), item));
            }
        }
        return merged;
    }

    private static Optional<?> identify(String identity, Object item) {
        return item instanceof Map<?, ?> fields ? Optional.ofNullable(fields.get(identity)) : Optional.empty();
    }
}
