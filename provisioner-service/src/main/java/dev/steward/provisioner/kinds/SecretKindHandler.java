package dev.steward.provisioner.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceType;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

public final class SecretKindHandler extends KindHandler {
    private static final ResourceMatcher MATCHER =
            new ResourceMatcher(SecretKindHandler::withoutPlaceholders, List.of());

    SecretKindHandler() {
        super(ResourceType.SECRET, ApplyOrder.CONFIGURATION);
    }

    /** Returns the service account whose token Kubernetes puts into this Secret, if it is such a Secret. */
    public static Optional<String> tokenAccount(KubernetesObject secret) {
        return ResourceType.SECRET.describes(secret.ref())
                        && secret.at().is("kubernetes.io/service-account-token", "type")
                ? Optional.of(
                        secret.annotation("kubernetes.io/service-account.name").orElse(""))
                : Optional.empty();
    }

    /** The server moves {@code stringData} into {@code data}, where an apply could never remove a key again. */
    @Override
    public KubernetesObject render(KubernetesObject stated) {
        var encoded = new LinkedHashMap<>(stated.at("stringData").fields());
        encoded.replaceAll(
                (_, text) -> Base64.getEncoder().encodeToString(text.toString().getBytes(UTF_8)));
        return encoded.isEmpty() ? stated : stated.without("stringData").withAll(encoded, "data");
    }

    @Override
    public ResourceMatcher matcher() {
        return MATCHER;
    }

    @Override
    public KubernetesObject forUpdate(KubernetesObject desired, KubernetesObject live) {
        var filledIn = new LinkedHashMap<>(live.at("data").fields());
        filledIn.keySet().retainAll(placeholders(desired));
        return filledIn.isEmpty() ? desired : desired.withAll(filledIn, "data");
    }

    @Override
    public Optional<String> immutableChange(KubernetesObject desired, KubernetesObject live) {
        if (!desired.at().has("type")
                && !live.at().text("type").orElse("Opaque").equals("Opaque")) {
            return Optional.of("type");
        }
        return live.at().isTrue("immutable")
                ? firstChanged(withoutPlaceholders(desired), live, "type", "data")
                        .or(() -> firstDropped(desired, live))
                : firstChanged(desired, live, "type");
    }

    @Override
    public Optional<String> reservedBecause(String name) {
        return ResourceNames.isConfigSecret(name)
                ? Optional.of("such a Secret holds an application's password")
                : Optional.empty();
    }

    /** An event cannot carry a real value, so an empty one is a placeholder. What someone fills in there stays. */
    private static Set<String> placeholders(KubernetesObject secret) {
        JsonView data = secret.at("data");
        return secret.at("metadata", "annotations").isTrue(KubernetesObject.NOT_SECRET)
                ? Set.of()
                : data.fields().keySet().stream()
                        .filter(key -> data.is("", key))
                        .collect(toSet());
    }

    private static KubernetesObject withoutPlaceholders(KubernetesObject secret) {
        var values = new LinkedHashMap<>(secret.at("data").fields());
        return values.keySet().removeAll(placeholders(secret)) ? secret.with(values, "data") : secret;
    }
}
