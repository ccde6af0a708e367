package dev.steward.kubernetes;

import dev.steward.events.check.Syntax;
import dev.steward.events.codec.Json;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out without a write whether an object is as its manifest says, in time that is linear in their size. A digest on
 * the object shows that it was made from this very manifest, which catches fields that are no longer stated. Comparing
 * the stated fields catches other people's edits.
 *
 * @param compared drops the fields that cannot change, or that are changed apart from the rest
 * @param exactPaths the fields to which nobody else may add, such as a Role's rules
 */
public record ResourceMatcher(UnaryOperator<KubernetesObject> compared, List<List<String>> exactPaths) {
    /** Compares every stated field. */
    public static final ResourceMatcher DEFAULT = new ResourceMatcher(UnaryOperator.identity(), List.of());

    private static final String DIGEST = "steward/manifest-digest";
    private static final String REWRITTEN = "steward/rewritten-digest";
    private static final Set<Object> OMITTED_BY_THE_SERVER = Set.of(0, false, "", Map.of(), List.of());

    /** An absent one of these means true, so the server keeps a stated {@code false}. */
    private static final Set<String> TRUE_BY_DEFAULT =
            Set.of("automountServiceAccountToken", "allowPrivilegeEscalation", "enableServiceLinks");

    /** The server writes these its own way: {@code 0.5} comes back as {@code 500m}. */
    private static final Set<String> QUANTITIES = Set.of("requests", "limits", "sizeLimit", "averageValue", "hard");

    /** The first of these that an item has identifies it in its list. Others may add items to such a list. */
    private static final List<String> ITEM_KEYS = List.of("mountPath", "devicePath", "containerPort", "port", "name");

    public boolean matches(KubernetesObject desired, KubernetesObject live) {
        KubernetesObject stated = view(desired);
        return live.annotation(DIGEST).equals(Optional.of(digest(stated)))
                && (holds(stated, view(live))
                        || live.annotation(REWRITTEN).equals(Optional.of(rewrittenDigest(desired, live))));
    }

    /** Returns whether the live value has all that the stated one has. The server may have added defaults. */
    public static boolean includes(@Nullable Object live, Object stated) {
        return holds(stated, live, false);
    }

    /** Returns a quantity such as {@code 1Gi} as a number, or nothing if the value is no quantity. */
    public static Optional<BigDecimal> quantity(@Nullable Object value) {
        return Optional.ofNullable(value)
                .map(Object::toString)
                .filter(text -> text.length() <= Syntax.QUANTITY.maxLength())
                .filter(Syntax.QUANTITY.pattern().asMatchPredicate())
                .map(text -> new Quantity(text).getNumericalAmount());
    }

    /** Returns a copy of the manifest that carries its digest. */
    public KubernetesObject stamped(KubernetesObject desired) {
        return desired.with(digest(view(desired)), "metadata", "annotations", DIGEST);
    }

    /**
     * Returns the annotations that accept what the server made of a write, as under a mutating webhook, so that the write
     * is not repeated without end. There are none if it kept to the manifest.
     */
    Map<String, String> accepting(KubernetesObject desired, KubernetesObject result) {
        return matches(desired, result) ? Map.of() : Map.of(REWRITTEN, rewrittenDigest(desired, result));
    }

    private KubernetesObject view(KubernetesObject object) {
        return compared.apply(object.without("status"));
    }

    /** It covers a Secret's keys and not its values, because annotations are shown where values are not. */
    private static String digest(KubernetesObject stated) {
        return Digest.of(Json.write(
                ResourceType.SECRET.describes(stated.ref())
                        ? stated.with(new TreeSet<>(stated.at("data").fields().keySet()), "data")
                        : stated));
    }

    /** It covers the manifest, and all in the object that the manifest could have stated. */
    private String rewrittenDigest(KubernetesObject desired, KubernetesObject live) {
        var annotations = new HashMap<>(live.at("metadata", "annotations").fields());
        annotations
                .keySet()
                .retainAll(desired.at("metadata", "annotations").fields().keySet());
        List<Object> metadata = List.of(live.at("metadata", "labels").fields(), annotations);
        return Digest.of(Json.write(List.of(view(desired), view(live).with(metadata, "metadata"))));
    }

    private boolean holds(KubernetesObject stated, KubernetesObject live) {
        return holds(stated.json(), live.json(), false)
                && exactPaths.stream()
                        .map(path -> path.toArray(String[]::new))
                        .filter(path -> stated.at().has(path))
                        .allMatch(path -> Objects.equals(
                                stated.at(path).value(), live.at(path).value()));
    }

    private static boolean holds(Object stated, @Nullable Object live, boolean quantities) {
        if (live == null) {
            return OMITTED_BY_THE_SERVER.contains(stated);
        }
        return switch (stated) {
            case Map<?, ?> fields ->
                live instanceof Map<?, ?> found
                        && fields.entrySet().stream()
                                .allMatch(field ->
                                        (found.containsKey(field.getKey()) || !TRUE_BY_DEFAULT.contains(field.getKey()))
                                                && holds(
                                                        field.getValue(),
                                                        found.get(field.getKey()),
                                                        quantities || QUANTITIES.contains(field.getKey())));
            case List<?> items -> live instanceof List<?> found && holdsItems(items, found);
            case Object _ when stated.equals(live) -> true;
            default ->
                (quantities || (stated instanceof Number && live instanceof Number))
                        && quantity(stated)
                                .flatMap(one -> quantity(live).map(one::compareTo))
                                .equals(Optional.of(0));
        };
    }

    private static boolean holdsItems(List<?> stated, List<?> live) {
        if (stated.isEmpty() || !stated.stream().allMatch(item -> keyOf(item).isPresent())) {
            return stated.size() == live.size()
                    && IntStream.range(0, stated.size()).allMatch(i -> holds(stated.get(i), live.get(i), false));
        }
        var byKey = new HashMap<Optional<String>, Queue<Object>>();
        live.forEach(item ->
                byKey.computeIfAbsent(keyOf(item), _ -> new ArrayDeque<>(1)).add(item));
        return stated.stream()
                .allMatch(item -> holds(
                        item,
                        byKey.getOrDefault(keyOf(item), new ArrayDeque<>()).poll(),
                        false));
    }

    private static Optional<String> keyOf(Object item) {
        var fields = new JsonView(item);
        return ITEM_KEYS.stream()
                .flatMap(key -> fields.text(key).stream())
                .findFirst()
                .map(key -> key + "/" + fields.text("protocol").orElse("TCP"));
    }
}
