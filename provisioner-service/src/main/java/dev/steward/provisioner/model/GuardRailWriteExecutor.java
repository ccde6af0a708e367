package dev.steward.provisioner.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.AdoptionConsent;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.ObjectAdoption;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterWriter;
import dev.steward.provisioner.model.rules.GuardRailProblem;
import dev.steward.provisioner.model.rules.GuardRailWrite;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

/** Makes the writes to guard rails. Generated values exist only here, on their way into the Secret. */
record GuardRailWriteExecutor(ClusterWriter writer, ClusterApi cluster, RandomGenerator random) {
    private static final String LETTERS_AND_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final int VALUE_LENGTH = 32;

    /** A failed call. Its message may be shown, but that of its cause may quote a Secret. */
    record Failure(ClusterException cause, String message) {}

    Optional<Failure> execute(GuardRailWrite write) {
        return switch (write) {
            case GuardRailWrite.Apply apply -> attempt(apply.manifest(), () -> apply(apply));
            case GuardRailWrite.Delete(KubernetesObject live) -> attempt(live, () -> writer.delete(live));
            case GuardRailWrite.Adopt(ObjectAdoption adoption) -> attempt(adoption.live(), () -> adopt(adoption));
            case GuardRailWrite.Generate generate -> generate(generate);
        };
    }

    /** The plan may rest on a cached namespace, so the consent is read again. */
    private void adopt(ObjectAdoption adoption) {
        ModelUuid model = ResourceOwner.of(adoption.labelled()).orElseThrow().model();
        cluster.get(ResourceType.NAMESPACE, "", adoption.live().namespace())
                .filter(namespace -> AdoptionConsent.isGiven(namespace, model))
                .ifPresent(namespace -> writer.adopt(namespace, adoption));
    }

    private void apply(GuardRailWrite.Apply write) {
        KubernetesObject live = write.live();
        if (live == null) {
            writer.create(write.manifest(), write.matcher());
        } else {
            KubernetesObject reclaimed = write.additions().isEmpty() ? live : writer.reclaim(live, write.additions());
            writer.apply(write.manifest(), reclaimed, write.matcher(), UnaryOperator.identity());
        }
    }

    private Optional<Failure> generate(GuardRailWrite.Generate write) {
        Map<String, String> values = write.keys().stream().collect(toMap(key -> key, _ -> encodedValue()));
        KubernetesObject secret = write.manifest().with(values, "data");
        KubernetesObject live = write.live();
        return live == null
                ? attempt(secret, () -> writer.create(secret))
                : attempt(secret.withAll(live.at("data").fields(), "data"), () -> writer.patch(live, secret.json()));
    }

    private String encodedValue() {
        var value = new StringBuilder();
        while (value.length() < VALUE_LENGTH) {
            value.append(LETTERS_AND_DIGITS.charAt(random.nextInt(LETTERS_AND_DIGITS.length())));
        }
        return Base64.getEncoder().encodeToString(value.toString().getBytes(UTF_8));
    }

    private static Optional<Failure> attempt(KubernetesObject sent, Runnable call) {
        try {
            call.run();
            return Optional.empty();
        } catch (ClusterException e) {
            return Optional.of(new Failure(e, GuardRailProblem.withoutValues(e.getMessage(), sent)));
        }
    }
}
