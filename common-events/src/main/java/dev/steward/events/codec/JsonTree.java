package dev.steward.events.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.steward.events.InvalidEventException;
import dev.steward.events.Limits;
import dev.steward.events.Text;
import dev.steward.events.check.Require;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.json.JsonMapper;

/**
 * Parses one JSON value into maps, lists, strings, booleans and {@link Numeral}s. A member that is null is left out.
 * Unlike Jackson's own tree, this one keeps each number as it was typed.
 */
final class JsonTree {
    /** A number, spelled as in the source. */
    record Numeral(@JsonValue @JsonRawValue String text) {}

    private static final String BYTE_ORDER_MARK = Character.toString(0xFEFF);
    private static final Pattern PARSER_ADVICE =
            Pattern.compile(" \\((not recognized as one since|for \\w+ starting at).*|: enable `.*|, from `.*`");

    private JsonTree() {}

    /** @param root the field that the value stands for, or empty for a whole event */
    static Object parse(String root, byte[] bytes) {
        try (JsonParser parser = JsonMapper.shared().createParser(text(bytes))) {
            Require.that(parser.nextToken() != null, "", "the record's value is empty");
            Object value = Binder.within(root, () -> value(parser, 1));
            Require.that(
                    parser.nextToken() == null, "", "more follows the first JSON value; send one event per record");
            return value;
        } catch (JacksonException e) {
            throw explain(e);
        }
    }

    /** The value itself, and all within it. */
    static int count(@Nullable Object json) {
        return 1
                + switch (json) {
                    case Map<?, ?> members ->
                        members.values().stream().mapToInt(JsonTree::count).sum();
                    case List<?> items ->
                        items.stream().mapToInt(JsonTree::count).sum();
                    case null, default -> 0;
                };
    }

    private static InvalidEventException explain(JacksonException fault) {
        // Jackson has an exception class for an early end, but uses it for only some of them.
        if (fault.getOriginalMessage().contains("end-of-input")) {
            return new InvalidEventException(
                    "the JSON is cut short; a tool that sends each line as a record needs the event on one line");
        }
        TokenStreamLocation at = fault.getLocation();
        String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
        // The sender cannot follow Jackson's advice on which of its features to enable.
        String cause = PARSER_ADVICE.matcher(fault.getOriginalMessage()).replaceFirst("");
        return new InvalidEventException("not valid JSON" + where + ": " + cause);
    }

    static String storable(String field, String text) {
        Require.that(Text.isStorable(text), field, "holds a NUL character or half a surrogate pair");
        return text;
    }

    private static String text(byte[] bytes) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException _) {
            throw new InvalidEventException("the event is not UTF-8 text");
        }
    }

    private static Object value(JsonParser parser, int depth) {
        if (depth > Limits.NESTING && parser.currentToken().isStructStart()) {
            throw new InvalidEventException("is nested more than " + Limits.NESTING + " levels deep");
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser, depth);
            case START_ARRAY -> array(parser, depth);
            case VALUE_STRING -> storable("", parser.getString());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Numeral(parser.getString());
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> throw new InvalidEventException("null is allowed only as the value of a field");
        };
    }

    private static Map<String, Object> object(JsonParser parser, int depth) {
        Map<String, Object> members = new LinkedHashMap<>();
        Set<String> names = new HashSet<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String name = storable(parser.currentName(), parser.currentName());
            Require.that(names.add(name), name, "is given twice");
            if (parser.nextToken() != JsonToken.VALUE_NULL) {
                members.put(name, Binder.within(name, () -> value(parser, depth + 1)));
            }
        }
        return members;
    }

    private static List<Object> array(JsonParser parser, int depth) {
        List<Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(Binder.within("[" + items.size() + "]", () -> value(parser, depth + 1)));
        }
        return items;
    }
}
