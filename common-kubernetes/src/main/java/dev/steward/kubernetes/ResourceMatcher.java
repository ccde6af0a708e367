package dev.steward.kubernetes;

import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.codec.Json;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks without a write whether a live object matches its manifest, in time that is linear in their size. A digest
 * annotation shows that the object was made from exactly this manifest, which catches fields that are no longer stated.
 * Comparing the stated fields catches other people's edits.
 *
 * @param compared drops the fields that cannot change, or that are changed apart from the rest
 * @param exactPaths the fields to which nobody else may add, such as a Role's rules
 */
public record ResourceMatcher(UnaryOperator<KubernetesObject> compared, List<List<String>> exactPaths) {
    /** Compares every stated field. */
    public static final ResourceMatcher DEFAULT = new ResourceMatcher(UnaryOperator.identity(), List.of());

    static final String DIGEST = "steward/manifest-digest";
    private static final String REWRITTEN = "steward/rewritten-digest";
    private static final Set<Object> OMITTED_BY_THE_SERVER = Set.of(0, false, "", Map.of(), List.of());

    /** These fields default to true, so the server does not omit a stated {@code false}. */
    private static final Set<String> TRUE_BY_DEFAULT =
            Set.of("automountServiceAccountToken", "allowPrivilegeEscalation", "enableServiceLinks");

    /** The server normalizes these quantities: {@code 0.5} comes back as {@code 500m}. */
    private static final Set<String> QUANTITIES = Set.of("requests", "limits", "sizeLimit", "averageValue", "hard");

    public boolean matches(KubernetesObject desired, KubernetesObject live) {
        return isMadeFrom(desired, live)
                && (differences(desired, live).isEmpty()
                        || live.annotation(REWRITTEN).equals(Optional.of(rewrittenDigest(desired, live))));
    }

    /** Returns whether the live object was made from this manifest, and no webhook rewrote a stated field then. */
    public boolean wasTakenAsStated(KubernetesObject desired, KubernetesObject live) {
        return isMadeFrom(desired, live) && live.annotation(REWRITTEN).isEmpty();
    }

    /** Returns who has put another manifest's digest on the object, as a Deployment's rollback does. */
    public static Optional<String> whoReplacedDigest(KubernetesObject live) {
        FieldPath digest = FieldPath.of("metadata", "annotations", DIGEST);
        return ForeignManagedFieldFinder.editOf(live, digest)
                .filter(edit -> edit.field().equals(digest))
                .map(ForeignManagedFieldFinder.Edit::manager);
    }

    /** Returns the stated fields that the live object lacks, or has with another value. */
    public List<FieldPath> differences(KubernetesObject desired, KubernetesObject live) {
        KubernetesObject stated = view(desired);
        KubernetesObject found = view(live);
        Stream<FieldPath> addedTo = exactPaths.stream()
                .map(path -> path.toArray(String[]::new))
                .filter(path -> stated.at().has(path) && !stated.at(path).equals(found.at(path)))
                .map(FieldPath::of);
        return Stream.concat(differences(stated.json(), found.json(), false).stream(), addedTo)
                .toList();
    }

    /** Returns whether the live value has all that the stated one has. The server may have added defaults. */
    public static boolean includes(@Nullable Object live, Object stated) {
        return differences(stated, live, false).isEmpty();
    }

    /** Returns a quantity such as {@code 1Gi} as a number, or nothing if the value is no quantity. */
    public static Optional<BigDecimal> quantity(@Nullable Object value) {
        return Optional.ofNullable(value)
                .map(Object::toString)
                .filter(text -> text.length() <= NameValidationPattern.QUANTITY.maxLength())
                .filter(NameValidationPattern.QUANTITY.pattern().asMatchPredicate())
                .map(text -> new Quantity(text).getNumericalAmount());
    }

    /** Returns a copy of the manifest that carries its digest. */
    public KubernetesObject stamped(KubernetesObject desired) {
        return desired.with(digest(view(desired)), "metadata", "annotations", DIGEST);
    }

    /**
     * Returns the annotations that accept how the server changed a write, for example through a mutating webhook, so
     * that the write is not repeated forever. There are none if the result matches the manifest.
     */
    Map<String, String> accepting(KubernetesObject desired, KubernetesObject result) {
        return matches(desired, result) ? Map.of() : Map.of(REWRITTEN, rewrittenDigest(desired, result));
    }

    /** Returns whether Steward last wrote the live object from this manifest. */
    public boolean isMadeFrom(KubernetesObject desired, KubernetesObject live) {
        return live.annotation(DIGEST).equals(Optional.of(digest(view(desired))));
    }

    private KubernetesObject view(KubernetesObject object) {
        return compared.apply(object.without("status"));
    }

    /**
     * Returns a digest that covers a Secret's keys but not its values, because annotations are shown in places where
     * the values are hidden.
     */
    private static String digest(KubernetesObject stated) {
        return Sha256.of(Json.write(
                ResourceType.SECRET.describes(stated.ref())
                        ? stated.with(new TreeSet<>(stated.at("data").fields().keySet()), "data")
                        : stated));
    }

    /** Returns a digest of the manifest and of everything in the live object that a manifest could have stated. */
    private String rewrittenDigest(KubernetesObject desired, KubernetesObject live) {
        var annotations = new HashMap<>(live.at("metadata", "annotations").fields());
        annotations
                .keySet()
                .retainAll(desired.at("metadata", "annotations").fields().keySet());
        List<Object> metadata = List.of(live.at("metadata", "labels").fields(), annotations);
        return Sha256.of(Json.write(List.of(view(desired), view(live).with(metadata, "metadata"))));
    }

    private static List<FieldPath> differences(Object stated, @Nullable Object live, boolean quantities) {
        return switch (stated) {
            case Object _ when live == null -> differsUnless(OMITTED_BY_THE_SERVER.contains(stated));
            case Map<?, ?> _
            when live instanceof Map<?, ?> ->
                differentFields(new JsonView(stated).fields(), new JsonView(live).fields(), quantities);
            case List<?> items when items.equals(live) -> List.of();
            case List<?> items when live instanceof List<?> found -> differentItems(items, found);
            default ->
                differsUnless(stated.equals(live)
                        || ((quantities || (stated instanceof Number && live instanceof Number))
                                && isSameQuantity(stated, live)));
        };
    }

    private static List<FieldPath> differentFields(
            Map<String, Object> stated, Map<String, Object> live, boolean quantities) {
        var found = new ArrayList<FieldPath>();
        stated.forEach((name, value) -> {
            List<FieldPath> below = TRUE_BY_DEFAULT.contains(name) && !live.containsKey(name)
                    ? List.of(FieldPath.ROOT)
                    : differences(value, live.get(name), quantities || QUANTITIES.contains(name));
            below.forEach(path -> found.add(path.under(new FieldPath.Field(name))));
        });
        return found;
    }

    private static List<FieldPath> differentItems(List<?> stated, List<?> live) {
        if (stated.isEmpty()
                || !stated.stream().allMatch(item -> step(item).key().isPresent())) {
            return differsUnless(stated.size() == live.size()
                    && IntStream.range(0, stated.size()).allMatch(i -> includes(live.get(i), stated.get(i))));
        }
        var byKey = new HashMap<Optional<String>, Queue<Object>>();
        live.forEach(item -> byKey.computeIfAbsent(step(item).key(), _ -> new ArrayDeque<>(1))
                .add(item));
        var found = new ArrayList<FieldPath>();
        for (Object item : stated) {
            Queue<Object> sameKey = byKey.get(step(item).key());
            differences(item, sameKey == null ? null : sameKey.poll(), false)
                    .forEach(path -> found.add(path.under(step(item))));
        }
        return found;
    }

    private static boolean isSameQuantity(Object stated, @Nullable Object live) {
        return quantity(stated)
                .flatMap(one -> quantity(live).map(one::compareTo))
                .equals(Optional.of(0));
    }

    private static List<FieldPath> differsUnless(boolean holds) {
        return holds ? List.of() : List.of(FieldPath.ROOT);
    }

    private static FieldPath.Item step(Object item) {
        return new FieldPath.Item(new JsonView(item));
    }
}
