package dev.steward.events.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.InvalidEventException;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.KubernetesObjectValidator;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;

/** Removes the values of Kubernetes Secrets from a refused event before it becomes a dead letter. */
public final class SecretRedaction {
    /** This is not empty, so a replay of the dead letter is refused again and does not make an empty Secret. */
    private static final String DROPPED = "(dropped)";

    private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
    private static final String ENCODED_DATA = "data_base64";

    /** This also finds a Secret in YAML, and in JSON that is quoted inside a text. */
    private static final Pattern SECRET_KIND = Pattern.compile("(?i)kind[\\\\\"'\\s]*+:[\\\\\"'\\s]*+Secret\\b");

    private SecretRedaction() {}

    /**
     * Returns the redacted value, or nothing if it needs no change. A value that mentions a Secret and cannot be parsed
     * is dropped whole.
     */
    public static Optional<byte[]> apply(byte[] value) {
        // Without its NULs, ASCII text in UTF-16 matches too.
        String text = new String(value, ISO_8859_1).replace("\0", "");
        boolean namesSecret = SECRET_KIND.matcher(text).find();
        if (!namesSecret && !text.contains(ENCODED_DATA)) {
            return Optional.empty();
        }
        try {
            Object event = JsonMapper.shared().treeToValue(StrictJsonParser.parse("", value), Object.class);
            Object redacted = redact(event);
            return redacted.equals(event)
                    ? Optional.empty()
                    : Optional.of(Json.write(redacted).getBytes(UTF_8));
        } catch (InvalidEventException _) {
            return namesSecret ? Optional.of(DROPPED.getBytes(UTF_8)) : Optional.empty();
        }
    }

    private static Object redact(Object json) {
        return switch (json) {
            case List<?> items -> items.stream().map(SecretRedaction::redact).toList();
            case Map<?, ?> _ -> redactFields(new KubernetesObject(new JsonView(json).fields()));
            case String text when SECRET_KIND.matcher(text).find() -> DROPPED;
            default -> json;
        };
    }

    private static Map<String, Object> redactFields(KubernetesObject object) {
        boolean exposed = KubernetesObjectValidator.exposesSecret(object);
        var fields = new LinkedHashMap<>(
                (exposed ? object.without("metadata", "annotations", LAST_APPLIED) : object).json());
        fields.replaceAll((name, value) -> exposed && KubernetesObjectValidator.SECRET_VALUES.contains(name)
                ? withoutValues(value)
                : name.equals(ENCODED_DATA) ? redactEncoded(value) : redact(value));
        return fields;
    }

    private static Object withoutValues(Object values) {
        var keys = new LinkedHashMap<>(new JsonView(values).fields());
        keys.replaceAll((_, _) -> DROPPED);
        return values instanceof Map<?, ?> ? keys : DROPPED;
    }

    private static Object redactEncoded(Object encoded) {
        try {
            return apply(Base64.getMimeDecoder().decode(encoded.toString()))
                    .<Object>map(Base64.getEncoder()::encodeToString)
                    .orElse(encoded);
        } catch (IllegalArgumentException _) {
            return encoded;
        }
    }
}
