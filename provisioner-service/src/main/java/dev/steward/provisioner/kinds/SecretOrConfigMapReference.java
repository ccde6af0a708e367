package dev.steward.provisioner.kinds;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A reference from a pod to a Secret or a ConfigMap.
 *
 * @param key null for the whole object
 */
public record SecretOrConfigMapReference(
        ResourceType type, String name, @Nullable String key, Need need) {
    public enum Need {
        REQUIRED,
        /** A pod may start without it, but then hardly from a private image. */
        FOR_PULLING,
        OPTIONAL
    }

    public ObjectRef target() {
        return type.ref(name);
    }

    public boolean isSecret() {
        return type.equals(ResourceType.SECRET);
    }

    /** Names what is referred to, as in {@code the Secret db with the key password}. */
    public String describe() {
        return "the " + target() + (key == null ? "" : " with the key " + key);
    }

    static Stream<SecretOrConfigMapReference> pullSecrets(JsonView holder) {
        return holder.each("imagePullSecrets")
                .flatMap(secret -> secret.text("name").stream())
                .map(name -> new SecretOrConfigMapReference(ResourceType.SECRET, name, null, Need.FOR_PULLING));
    }

    static Stream<SecretOrConfigMapReference> of(ResourceType type, JsonView source) {
        Need need = source.isTrue("optional") ? Need.OPTIONAL : Need.REQUIRED;
        List<String> keys = Stream.concat(source.each("key"), source.each("items", "key"))
                .flatMap(key -> key.text().stream())
                .toList();
        return Stream.concat(source.text("name").stream(), source.text("secretName").stream())
                .flatMap(name -> keys.isEmpty()
                        ? Stream.of(new SecretOrConfigMapReference(type, name, null, need))
                        : keys.stream().map(key -> new SecretOrConfigMapReference(type, name, key, need)));
    }
}
