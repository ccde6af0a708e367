package dev.steward.events.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.SafeText;
import dev.steward.events.check.Require;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;
import tools.jackson.core.JsonTokenId;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.util.JsonParserDelegate;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.util.RawValue;

/**
 * Parses a record's value into Jackson's tree. It refuses repeated fields, deep nesting and text that cannot be stored,
 * and leaves out each field whose value is null. A number becomes a {@link RawValue}, because Jackson's number nodes
 * forget the spelling, and an unquoted {@code 1.10} in a container's {@code env} must stay {@code 1.10}.
 */
final class StrictJsonParser extends JsonParserDelegate {
    static final String UNSTORABLE = "holds a NUL character or half a surrogate pair";

    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonNodeFeature.READ_NULL_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final String BYTE_ORDER_MARK = Character.toString(0xFEFF);

    /** The sender cannot follow Jackson's advice on which of its features to enable. */
    private static final Pattern JACKSON_ADVICE =
            Pattern.compile(" \\((not recognized as one since|for \\w+ starting at).*|: enable `.*|, from `.*`");

    private final String rootField;

    private StrictJsonParser(String rootField, String json) {
        super(MAPPER.createParser(json));
        this.rootField = rootField;
    }

    /**
     * Returns the one JSON value in these bytes, or throws {@link InvalidEventException}.
     *
     * @param rootField the field that the value stands for, or the empty text for a whole event
     */
    static JsonNode parse(String rootField, byte[] bytes) {
        var parser = new StrictJsonParser(rootField, decodeUtf8(bytes));
        try (parser) {
            Require.that(parser.nextToken() != null, "", "the record's value is empty");
            JsonNode tree = MAPPER.readValue(parser, JsonNode.class);
            Require.that(
                    parser.delegate.nextToken() == null,
                    "",
                    "more follows the first JSON value; send one event per record");
            return tree;
        } catch (JacksonException e) {
            throw parser.translate(e);
        }
    }

    @Override
    public @Nullable JsonToken nextToken() {
        JsonToken token = delegate.nextToken();
        TokenStreamContext context = streamReadContext();
        if ((token == JsonToken.PROPERTY_NAME || token == JsonToken.VALUE_STRING)
                && !SafeText.isStorable(getString())) {
            throw refusal(context, UNSTORABLE);
        }
        if (token == JsonToken.VALUE_NULL && !context.inObject()) {
            throw refusal(context, "null is allowed only as the value of a field");
        }
        if (context.getNestingDepth() > EventLimits.NESTING) {
            throw refusal(context.getParent(), "is nested more than " + EventLimits.NESTING + " levels deep");
        }
        return currentToken();
    }

    @Override
    public @Nullable String nextName() {
        return nextToken() == JsonToken.PROPERTY_NAME ? currentName() : null;
    }

    @Override
    public @Nullable JsonToken currentToken() {
        JsonToken token = delegate.currentToken();
        return token != null && token.isNumeric() ? JsonToken.VALUE_EMBEDDED_OBJECT : token;
    }

    @Override
    public int currentTokenId() {
        JsonToken token = currentToken();
        return token == null ? JsonTokenId.ID_NO_TOKEN : token.id();
    }

    @Override
    public Object getEmbeddedObject() {
        return new RawValue(getString());
    }

    /** Jackson has no exception class for a repeated field, and uses the one for an early end only sometimes. */
    private InvalidEventException translate(JacksonException e) {
        String message = e.getOriginalMessage();
        if (message.startsWith("Duplicate")) {
            return refusal(streamReadContext(), "is given twice");
        }
        if (message.contains("end-of-input")) {
            return new InvalidEventException(
                    "the JSON is cut short; a tool that sends each line as a record needs the event on one line");
        }
        TokenStreamLocation at = e.getLocation();
        String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
        return new InvalidEventException("not valid JSON" + where + ": "
                + JACKSON_ADVICE.matcher(message).replaceFirst(""));
    }

    private InvalidEventException refusal(TokenStreamContext context, String problem) {
        var refusal = new InvalidEventException(problem);
        for (TokenStreamContext step = context; !step.inRoot(); step = step.getParent()) {
            refusal = refusal.under(step.inArray() ? "[" + step.getCurrentIndex() + "]" : step.currentName());
        }
        return refusal.under(rootField);
    }

    private static String decodeUtf8(byte[] bytes) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException _) {
            throw new InvalidEventException("the event is not UTF-8 text");
        }
    }
}
