package dev.steward.events.codec;

import static java.util.Objects.requireNonNull;

import dev.steward.events.InvalidEventException;
import dev.steward.events.SafeText;
import dev.steward.events.check.Require;
import dev.steward.events.spec.Port;
import dev.steward.events.value.JsonEnum;
import dev.steward.events.value.StringValueType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.util.ClassUtil;
import tools.jackson.databind.util.RawValue;

/**
 * Lets Jackson read a single value in every spelling that has only one meaning, such as {@code "3"} or {@code 3.0} for a
 * whole number. Jackson's own coercions would also take {@code 1} for true, and the empty text for 0.
 */
final class LenientDeserializers extends ValueDeserializerModifier {
    private static final long serialVersionUID = 1L;
    private static final Pattern DIGITS = Pattern.compile("-?[0-9]{1,30}");
    private static final List<String> BOOLEANS = List.of("true", "false");

    private LenientDeserializers() {}

    static JacksonModule module() {
        var module = new SimpleModule().setDeserializerModifier(new LenientDeserializers());
        add(module, String.class, LenientDeserializers::text);
        add(module, boolean.class, parser -> Boolean.valueOf(Require.oneOf("", text(parser), BOOLEANS)));
        add(module, int.class, parser -> wholeNumber(parser, BigDecimal::intValueExact));
        add(module, Integer.class, parser -> wholeNumber(parser, BigDecimal::intValueExact));
        add(module, long.class, parser -> wholeNumber(parser, BigDecimal::longValueExact));
        add(module, Long.class, parser -> wholeNumber(parser, BigDecimal::longValueExact));
        add(module, Duration.class, parser -> DurationParser.parse(text(parser)));
        add(module, Instant.class, parser -> instant(text(parser)));
        return module.addDeserializer(Object.class, new FreeFormDeserializer());
    }

    @Override
    public ValueDeserializer<?> modifyEnumDeserializer(
            DeserializationConfig config, JavaType type, BeanDescription.Supplier bean, ValueDeserializer<?> standard) {
        List<JsonEnum> constants =
                List.of(type.getRawClass().asSubclass(JsonEnum.class).getEnumConstants());
        List<String> words = constants.stream().map(JsonEnum::word).toList();
        return new ScalarDeserializer<>(
                JsonEnum.class, parser -> constants.get(words.indexOf(Require.oneOf("", text(parser), words))));
    }

    @Override
    public ValueDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> standard) {
        return bean.getBeanClass() == Port.class || StringValueType.class.isAssignableFrom(bean.getBeanClass())
                ? new ScalarRecordDeserializer(standard)
                : standard;
    }

    private static <T> void add(SimpleModule module, Class<T> type, Function<JsonParser, T> read) {
        module.addDeserializer(type, new ScalarDeserializer<>(type, read));
    }

    /** Returns a text, or a number or a boolean as it was typed. */
    private static String text(JsonParser parser) {
        if (!parser.currentToken().isScalarValue()) {
            throw mismatch(parser);
        }
        return parser.getEmbeddedObject() instanceof RawValue number
                ? number.rawValue().toString()
                : parser.getString();
    }

    private static <T> T wholeNumber(JsonParser parser, Function<BigDecimal, T> exactly) {
        String text = text(parser);
        // A quoted number may have only digits, because "1.000" is a thousand in much of the world.
        if (!parser.hasToken(JsonToken.VALUE_EMBEDDED_OBJECT)
                && !DIGITS.matcher(text).matches()) {
            throw mismatch(parser);
        }
        BigDecimal number = decimal(text);
        try {
            return exactly.apply(number);
        } catch (ArithmeticException _) {
            throw number.scale() > 0 ? mismatch(parser) : outOfRange(text);
        }
    }

    private static BigDecimal decimal(String text) {
        try {
            return new BigDecimal(text);
        } catch (NumberFormatException _) {
            throw outOfRange(text);
        }
    }

    private static Instant instant(String text) {
        try {
            return Instant.parse(text.replace(' ', 'T'));
        } catch (DateTimeParseException _) {
            throw new InvalidEventException(
                    SafeText.quoted(text) + " is not a time with its zone, such as 2026-01-31T12:00:00Z");
        }
    }

    private static InvalidEventException outOfRange(String number) {
        return new InvalidEventException(SafeText.quoted(number) + " is out of range");
    }

    /** Returns an exception whose message {@link JacksonExceptionTranslator} replaces. */
    private static MismatchedInputException mismatch(JsonParser parser) {
        return MismatchedInputException.from(parser, Object.class, "Unexpected value");
    }

    private static final class ScalarDeserializer<T> extends ValueDeserializer<T> {
        private final Class<T> type;
        private final Function<JsonParser, T> read;

        ScalarDeserializer(Class<T> type, Function<JsonParser, T> read) {
            this.type = type;
            this.read = read;
        }

        @Override
        public T deserialize(JsonParser parser, DeserializationContext context) {
            return read.apply(parser);
        }

        @Override
        public @Nullable Object getAbsentValue(DeserializationContext context) {
            return type.isPrimitive() ? ClassUtil.defaultValue(type) : null;
        }
    }

    /** Reads the records that are written as a single value: each {@link StringValueType}, and a plain {@link Port}. */
    private static final class ScalarRecordDeserializer extends DelegatingDeserializer {
        ScalarRecordDeserializer(ValueDeserializer<?> standard) {
            super(standard);
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> standard) {
            return new ScalarRecordDeserializer(standard);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) {
            if (handledType() != Port.class) {
                return ((ValueInstantiator.Gettable) _delegatee)
                        .getValueInstantiator()
                        .createFromString(context, text(parser));
            }
            return parser.hasToken(JsonToken.START_OBJECT)
                    ? super.deserialize(parser, context)
                    : Port.of(wholeNumber(parser, BigDecimal::intValueExact));
        }
    }

    /** Reads the parts that pass through to Kubernetes, where a number stays a number. */
    private static final class FreeFormDeserializer extends ValueDeserializer<Object> {
        private @Nullable ValueDeserializer<Object> maps;
        private @Nullable ValueDeserializer<Object> lists;

        @Override
        public void resolve(DeserializationContext context) {
            maps = context.findRootValueDeserializer(context.constructType(Map.class));
            lists = context.findRootValueDeserializer(context.constructType(List.class));
        }

        @Override
        public boolean isCachable() {
            return true;
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) {
            return switch (parser.currentToken()) {
                case START_OBJECT -> requireNonNull(maps).deserialize(parser, context);
                case START_ARRAY -> requireNonNull(lists).deserialize(parser, context);
                case VALUE_EMBEDDED_OBJECT -> decimal(text(parser));
                case VALUE_STRING -> parser.getString();
                default -> parser.getBooleanValue();
            };
        }
    }
}
