package dev.steward.provisioner.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.Names;
import dev.steward.kubernetes.ResourceType;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Optional;

public final class SecretKind extends ObjectKind {
    SecretKind() {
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
    public Optional<String> immutableChange(KubernetesObject desired, KubernetesObject live) {
        return live.at().isTrue("immutable")
                ? firstChanged(desired, live, "type", "data")
                : firstChanged(desired, live, "type");
    }

    @Override
    public Optional<String> reservedBecause(String name) {
        return Names.isConfigSecret(name)
                ? Optional.of("such a Secret holds an application's password")
                : Optional.empty();
    }
}
