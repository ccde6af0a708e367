package dev.steward.provisioner.model;

import dev.steward.events.spec.Container;
import dev.steward.events.spec.Specification;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A reference from a pod to a Secret.
 *
 * @param key nothing for the whole Secret
 */
public record SecretUse(String secret, @Nullable String key, Need need) {
    public enum Need {
        REQUIRED,
        /** A pod may start without it, but then hardly from a private image. */
        FOR_PULLING,
        OPTIONAL
    }

    public static List<SecretUse> in(Specification specification) {
        var overlay = new Tree(specification.podTemplate());
        return Stream.of(
                        specification.containers().stream()
                                .map(Container::envFromSecrets)
                                .flatMap(variables -> new TreeMap<>(variables).values().stream())
                                .map(source -> new SecretUse(source.secret(), source.key(), Need.REQUIRED)),
                        Stream.concat(
                                        specification.imagePullSecrets().stream(),
                                        overlay.at("spec", "imagePullSecrets")
                                                .flatMap(one -> one.text("name").stream()))
                                .map(name -> new SecretUse(name, null, Need.FOR_PULLING)),
                        Stream.of(
                                        overlay.containers().flatMap(one -> one.at("env", "valueFrom", "secretKeyRef")),
                                        overlay.containers().flatMap(one -> one.at("envFrom", "secretRef")),
                                        overlay.at("spec", "volumes", "secret"),
                                        overlay.at("spec", "volumes", "projected", "sources", "secret"))
                                .flatMap(Function.identity())
                                .flatMap(SecretUse::of))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    private static Stream<SecretUse> of(Tree reference) {
        Need need = reference.isSet("optional") ? Need.OPTIONAL : Need.REQUIRED;
        return Stream.concat(reference.text("name").stream(), reference.text("secretName").stream())
                .map(name -> new SecretUse(name, reference.text("key").orElse(null), need));
    }

    Decision.Tell missing() {
        return Decision.Tell.waiting(
                        "SecretMissing",
                        "Waiting for the Secret " + secret + (key == null ? "" : " with the key " + key))
                .unwatched();
    }
}
