package dev.steward.simulation;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.spec.ModelNetwork;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** What a {@code created} event asks of one object, as worked out here from the contract. */
record ExpectedGuardRail(Kind kind, String name, Predicate<SimulatedObject> isAsStated) {
    static List<ExpectedGuardRail> of(ModelCreated model, ModelNetwork defaultNetwork) {
        GuardRails stated = model.guardRails();
        var rails = new ArrayList<ExpectedGuardRail>();
        rails.add(new ExpectedGuardRail(
                Kind.NAMESPACE,
                model.name().value(),
                it -> stated.labels().equals(metadataOf(it, "labels"))
                        && stated.annotations().equals(metadataOf(it, "annotations"))));
        if (!stated.quota().isEmpty()) {
            rails.add(new ExpectedGuardRail(
                    Kind.QUOTA, "steward-quota", it -> stated.quota().equals(it.enforcedQuota)));
        }
        if (!stated.limits().isEmpty()) {
            rails.add(new ExpectedGuardRail(
                    Kind.LIMIT_RANGE,
                    "steward-limits",
                    it -> it.manifest
                            .at("spec")
                            .each("limits")
                            .anyMatch(item -> item.fields()
                                    .entrySet()
                                    .containsAll(stated.limits().entrySet()))));
        }
        if (Objects.requireNonNullElse(stated.network(), defaultNetwork) == ModelNetwork.ISOLATED) {
            rails.add(new ExpectedGuardRail(
                    Kind.NETWORK_POLICY,
                    "steward-isolation",
                    it -> it.manifest.at("spec").has("ingress")
                            && it.manifest.at("spec").each("ingress").allMatch(rule -> rule.has("from"))));
        }
        stated.secrets()
                .forEach(secret -> rails.add(new ExpectedGuardRail(
                        Kind.SECRET, secret.name(), it -> it.data().keySet().containsAll(secret.generate()))));
        return rails;
    }

    boolean names(SimulatedObject object) {
        return object.is(kind) && object.key.name().equals(name);
    }

    boolean isMetBy(SimulatedObject object) {
        return names(object) && isAsStated.test(object);
    }

    /** Leaves out the entries that Steward and Kubernetes set. */
    private static Map<String, Object> metadataOf(SimulatedObject namespace, String field) {
        var entries = new HashMap<>(namespace.manifest.at("metadata", field).fields());
        entries.keySet().removeIf(key -> !key.startsWith(GuardRailGenerator.PREFIX));
        return entries;
    }

    @Override
    public String toString() {
        return kind + " " + name;
    }
}
