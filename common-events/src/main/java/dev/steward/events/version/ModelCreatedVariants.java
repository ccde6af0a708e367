package dev.steward.events.version;

import static java.util.Comparator.comparingLong;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.value.ModelName;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects the {@code created} events of one model, and decides which applies if they disagree on {@code name},
 * {@code cluster} or {@code isSystem}. The lowest version decides, unless the model already has a namespace with another event's name. The
 * order in which the events arrive does not matter.
 *
 * @param variants one for each combination of those fixed fields, the preferred one first
 */
public record ModelCreatedVariants(List<Variant> variants) {
    public static final ModelCreatedVariants NONE = new ModelCreatedVariants(List.of());

    /** Further variants are ignored, so that a model's row cannot grow without limit. */
    private static final int MAX_VARIANTS = 8;

    /** On equal versions a system model is preferred, because its namespace is never deleted. */
    private static final Comparator<Variant> PREFERENCE = comparingLong(Variant::since)
            .thenComparing(variant -> !variant.latest().isSystem())
            .thenComparing(variant -> variant.latest().name().value())
            .thenComparing(variant -> variant.latest().clusterOrDefault().value());

    /**
     * Stands for all events with the same fixed fields: their lowest version, and the event with the
     * highest.
     */
    public record Variant(long since, ModelCreated latest) {}

    /**
     * Returns the definitions of a stored row. A row from an earlier release has only {@code created}, which then wins
     * over every other variant.
     */
    public static ModelCreatedVariants ofStored(
            @Nullable ModelCreatedVariants definitions, @Nullable ModelCreated created) {
        if (definitions != null) {
            return definitions;
        }
        return created == null ? NONE : new ModelCreatedVariants(List.of(new Variant(0, created)));
    }

    public ModelCreatedVariants with(ModelCreated event) {
        Variant known = variantOf(event).orElse(null);
        if (known == null && variants.size() == MAX_VARIANTS) {
            return this;
        }
        Variant next = known == null
                ? new Variant(event.version(), event)
                : new Variant(
                        Math.min(known.since(), event.version()),
                        event.version() > known.latest().version() ? event : known.latest());
        return new ModelCreatedVariants(
                Stream.concat(variants.stream().filter(variant -> !variant.equals(known)), Stream.of(next))
                        .sorted(PREFERENCE)
                        .toList());
    }

    /** Returns the variant that has this event's fixed fields. */
    public Optional<Variant> variantOf(ModelCreated event) {
        return variants.stream()
                .filter(variant -> variant.latest().conflictingFixedField(event).isEmpty())
                .findFirst();
    }

    /**
     * Returns the event that is in effect, or null before the first.
     *
     * @param namespace the name of the model's namespace, if it has one. That namespace is in the default cluster.
     */
    public @Nullable ModelCreated inEffect(@Nullable ModelName namespace) {
        if (variants.isEmpty()) {
            return null;
        }
        ModelCreated preferred = variants.getFirst().latest();
        return namespace == null
                ? preferred
                : events().filter(event -> event.name().equals(namespace))
                        .min(Comparator.comparing(event -> event.cluster() != null))
                        .orElseGet(() -> preferred.withName(namespace));
    }

    /** Returns the highest event of each variant. */
    public Stream<ModelCreated> events() {
        return variants.stream().map(Variant::latest);
    }

    /** Returns every name that the model was given, the preferred one first. */
    public List<ModelName> names() {
        return events().map(ModelCreated::name).distinct().toList();
    }
}
