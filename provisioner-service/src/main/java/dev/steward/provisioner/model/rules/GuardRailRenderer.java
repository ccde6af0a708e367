package dev.steward.provisioner.model.rules;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ModelNetwork;
import dev.steward.events.spec.ModelSecret;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.AdoptionConsent;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Turns a model's {@code created} event into the guard rails of its namespace. */
public record GuardRailRenderer(ModelCreated model, KubernetesObject namespace, GuardRailSettings settings) {
    private static final ResourceMatcher EXACT_SPEC =
            new ResourceMatcher(UnaryOperator.identity(), List.of(List.of("spec")));

    /** The matcher reads the values under a map called {@code limits} as quantities, but not those in a list. */
    private static final ResourceMatcher CONTAINER_LIMITS = new ResourceMatcher(
            range -> range.with(
                    range.at("spec")
                            .each("limits")
                            .findFirst()
                            .map(JsonView::value)
                            .orElse(null),
                    "spec",
                    "limits"),
            List.of());

    /**
     * Returns the guard rails in the order of their writes. Exposed ports are opened before the isolation comes and closed
     * after it has gone. The quota is last, because it may refuse the others.
     *
     * @param exposedServices the namespace's {@linkplain NetworkPolicyRules#isExposed exposed} Services
     * @param existing the {@linkplain GuardRailMarkers#isGuardRail guard rails} that the namespace has
     */
    public List<GuardRail> render(List<KubernetesObject> exposedServices, List<KubernetesObject> existing) {
        GuardRails stated = model.guardRails();
        var rails = new ArrayList<GuardRail>();
        stated.secrets().forEach(secret -> rails.add(secret(secret)));
        if (requireNonNullElse(stated.network(), settings.defaultNetwork()) == ModelNetwork.ISOLATED) {
            exposedServices.forEach(service -> rails.add(policy(
                    NetworkPolicyRules.exposureName(service.name()), NetworkPolicyRules.exposure(service), false)));
            rails.add(policy(NetworkPolicyRules.ISOLATION, NetworkPolicyRules.isolation(), true));
        }
        if (!stated.limits().isEmpty()) {
            var item = new HashMap<String, Object>(stated.limits());
            item.put("type", "Container");
            KubernetesObject range =
                    manifest(ResourceType.LIMIT_RANGE, "steward-limits", Map.of("limits", List.of(item)));
            rails.add(new RenderedGuardRail(range, CONTAINER_LIMITS, true));
        }
        if (!stated.quota().isEmpty()) {
            KubernetesObject quota =
                    manifest(ResourceType.RESOURCE_QUOTA, "steward-quota", Map.of("hard", stated.quota()));
            rails.add(new RenderedGuardRail(quota, ResourceMatcher.DEFAULT, true));
        }
        Set<ObjectRef> wanted = rails.stream().map(GuardRail::ref).collect(toSet());
        existing.stream()
                .filter(live -> !wanted.contains(live.ref()) && isPruned(live))
                .sorted(comparing(live -> !live.name().equals(NetworkPolicyRules.ISOLATION)))
                .forEach(live -> rails.add(
                        new DroppedGuardRail(live.withAll(StewardLabels.of(model.modelUuid()), "metadata", "labels"))));
        return List.copyOf(rails);
    }

    /** With consent, what an earlier model has left is adopted and then pruned. */
    private boolean isPruned(KubernetesObject live) {
        return !ResourceType.SECRET.describes(live.ref())
                && (ResourceOwner.of(model.modelUuid()).owns(live)
                        || AdoptionConsent.isGiven(namespace, model.modelUuid()));
    }

    private GuardRail secret(ModelSecret secret) {
        KubernetesObject named =
                GuardRailMarkers.named(ResourceType.SECRET, secret.name(), model.modelUuid(), namespace.name());
        String source = secret.copyFrom();
        return source == null
                ? GeneratedSecret.of(named, secret.generate())
                : new CopiedSecret(named, settings.secretSource(), source);
    }

    private GuardRail policy(String name, Map<String, Object> spec, boolean holdsPods) {
        return new RenderedGuardRail(manifest(ResourceType.NETWORK_POLICY, name, spec), EXACT_SPEC, holdsPods);
    }

    /** The namespace owns the object, so Kubernetes deletes one that lands late in another namespace of the same name. */
    private KubernetesObject manifest(ResourceType type, String name, Map<String, Object> spec) {
        return GuardRailMarkers.named(type, name, model.modelUuid(), namespace.name())
                .with(List.of(ResourceType.ownerReferenceTo(namespace)), "metadata", "ownerReferences")
                .with(spec, "spec");
    }
}
