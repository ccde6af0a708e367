package dev.steward.cli.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.InvalidEventException;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Gives a YAML scalar the value that kubectl gives it. kubectl's rules are neither YAML 1.1 nor 1.2: {@code y} and
 * {@code 0o644} are a boolean and a number, while {@code 1:30} and dates are text. No refusal quotes the value.
 */
final class YamlScalarResolver {
    /** Marks a plain scalar that SnakeYAML reads as a string, to distinguish {@code y} from {@code !!str y}. */
    static final Tag UNTAGGED = new Tag(Tag.PREFIX + "untagged");

    private static final Set<String> TRUE =
            Set.of("y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE");
    private static final Set<String> FALSE =
            Set.of("n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE");
    private static final Pattern NUMBER_START = Pattern.compile("[-+0-9]|\\.[0-9]");
    private static final Pattern INTEGER = Pattern.compile("([-+]?)(0[xob]?|)([0-9a-f]+)");
    private static final Pattern FLOAT = Pattern.compile("[-+]?(\\.[0-9]++|[0-9]++(\\.[0-9]*+)?)(e[-+]?[0-9]++)?");
    private static final Pattern NOT_FINITE = Pattern.compile("[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)");

    private YamlScalarResolver() {}

    /** Returns SnakeYAML's resolver, with {@link #UNTAGGED} added. */
    static Resolver resolver() {
        return new Resolver() {
            @Override
            public Tag resolve(NodeId kind, String value, boolean implicit) {
                Tag tag = super.resolve(kind, value, implicit);
                return implicit && tag.equals(Tag.STR) ? UNTAGGED : tag;
            }
        };
    }

    static @Nullable Object value(ScalarNode node) {
        String text = node.getValue();
        Tag tag = node.getTag();
        if (tag.equals(Tag.NULL)) {
            return null;
        } else if (tag.equals(Tag.STR) || !tag.startsWith(Tag.PREFIX)) {
            return text;
        } else if (tag.equals(Tag.BINARY)) {
            return decoded(text);
        } else if (TRUE.contains(text) || FALSE.contains(text)) {
            return TRUE.contains(text);
        } else if (NOT_FINITE.matcher(text).matches()) {
            throw new InvalidEventException("is a number that JSON cannot hold; put it in quotes");
        } else if (!NUMBER_START.matcher(text).lookingAt()) {
            return text;
        }
        String digits = text.replace("_", "").toLowerCase(Locale.ROOT);
        return integer(digits).or(() -> decimal(digits)).orElse(text);
    }

    /**
     * Returns the key as text after resolving it, so {@code 0x10} becomes {@code 16} and {@code on} becomes {@code
     * true}.
     */
    static String key(ScalarNode node) {
        return switch (value(node)) {
            case null -> throw new InvalidEventException("has a key that is null; put it in quotes");
            case BigDecimal number
            when Float.isFinite(number.floatValue()) ->
                new BigDecimal(Float.toString(number.floatValue()))
                        .stripTrailingZeros()
                        .toPlainString();
            case Object other -> other.toString();
        };
    }

    private static Optional<Object> integer(String text) {
        Matcher parts = INTEGER.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int radix = switch (parts.group(2)) {
            case "0x" -> 16;
            case "0", "0o" -> 8;
            case "0b" -> 2;
            default -> 10;
        };
        try {
            return Optional.of(Long.parseLong(parts.group(1) + parts.group(3), radix));
        } catch (NumberFormatException _) {
            // 089 is then read as a decimal, and a long hexadecimal hash stays text.
            return Optional.empty();
        }
    }

    private static Optional<Object> decimal(String text) {
        return Optional.of(text)
                .filter(FLOAT.asMatchPredicate())
                .map(Double::valueOf)
                .filter(Double::isFinite)
                .map(number -> BigDecimal.valueOf(number).stripTrailingZeros());
    }

    private static String decoded(String base64) {
        try {
            return new String(Base64.getMimeDecoder().decode(base64), UTF_8);
        } catch (IllegalArgumentException _) {
            throw new InvalidEventException("is tagged !!binary, but is not Base64");
        }
    }
}
