package dev.steward.system.route;

import dev.steward.events.codec.Json;
import dev.steward.events.spec.Specification;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.HashMap;
import java.util.Map;

/** One generated specification. It remembers which of its fields Kubernetes cannot change later. */
final class RandomApplicationSpec {
    /** These are placeholders for node ports, because each model needs its own. */
    static final String UNITS_NODE_PORT = "UNITS_NODE_PORT";

    static final String WEB_NODE_PORT = "WEB_NODE_PORT";

    private static final KubernetesSerialization YAML = new KubernetesSerialization();

    private final int position;
    private final InjectedApplicationSpecFlaw flaw;
    private final Map<String, String> immutable = new HashMap<>();
    private final Map<String, String> storage = new HashMap<>();
    private final Map<String, Integer> gibibytes = new HashMap<>();
    private final String scale;
    private final String yaml;

    RandomApplicationSpec(SeededSpecificationChoices choices, InjectedApplicationSpecFlaw flaw) {
        this.position = choices.step();
        this.flaw = flaw;
        boolean hasUnits = choices.has("containers", 60)
                || flaw == InjectedApplicationSpecFlaw.OLD_CHARM_FORMAT
                || flaw == InjectedApplicationSpecFlaw.STATUS_ONLY;
        // A flaw in a pod shows only if there is a pod, so a flawed specification has the scale 1.
        this.scale = flaw == InjectedApplicationSpecFlaw.NONE ? choices.oneOf("scale", "", "", "", "0", "1", "2") : "1";
        this.yaml = "{"
                + (hasUnits ? new ShortFormGenerator(this, choices).fields() : "")
                + (flaw == InjectedApplicationSpecFlaw.STATUS_ONLY
                        ? ""
                        : new RandomKubernetesObjectGenerator(this, choices, hasUnits).field())
                + choices.optional("restartToken", "one", "two")
                + (flaw == InjectedApplicationSpecFlaw.NONE && choices.has("autoscaled", 15) ? "autoscaled: true" : "")
                + "}";
    }

    /** Returns its position in the route, counted from 0. */
    int position() {
        return position;
    }

    InjectedApplicationSpecFlaw flaw() {
        return flaw;
    }

    /** Returns null if the event leaves the scale out. */
    Integer scale() {
        return scale.isEmpty() ? null : Integer.valueOf(scale);
    }

    /** Returns the specification, which may use the given node port and the next one. */
    Specification specification(int nodePort) {
        String filled = yaml.replace(UNITS_NODE_PORT, String.valueOf(nodePort))
                .replace(WEB_NODE_PORT, String.valueOf(nodePort + 1));
        return Json.read(Json.write(YAML.unmarshal("---\n" + filled, Map.class)), Specification.class);
    }

    /** Records the text of the object's immutable fields, and returns it. */
    String immutable(String object, String fields) {
        immutable.put(object, fields);
        return fields;
    }

    /** Records the text of the object's storage fields other than the size, and returns it. */
    String storage(String object, String fields) {
        storage.put(object, fields);
        return fields;
    }

    /** Chooses the size of the object's storage. On routes with an even seed, it grows with each step. */
    String size(String object, SeededSpecificationChoices choices) {
        int size = Integer.parseInt(choices.rarelyChanging("size", "1", "2"))
                + (choices.seed() % 2 == 0 ? choices.step() : 0);
        gibibytes.put(object, size);
        return size + "Gi";
    }

    boolean changesImmutableFieldOf(RandomApplicationSpec earlier) {
        return differ(earlier.immutable, immutable);
    }

    boolean changesStorageOf(RandomApplicationSpec earlier) {
        return differ(earlier.storage, storage)
                || gibibytes.entrySet().stream()
                        .anyMatch(size -> size.getValue() < earlier.gibibytes.getOrDefault(size.getKey(), 0));
    }

    private static boolean differ(Map<String, String> one, Map<String, String> other) {
        return one.entrySet().stream()
                .anyMatch(entry -> !entry.getValue().equals(other.getOrDefault(entry.getKey(), entry.getValue())));
    }

    @Override
    public String toString() {
        return "step " + position + ", " + (flaw == InjectedApplicationSpecFlaw.NONE ? "" : flaw + ", ") + "scale "
                + scale() + ": " + yaml.replaceAll("\\s+", " ");
    }
}
