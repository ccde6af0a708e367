package dev.steward.cli.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.json.JsonMapper;

/** Cuts a file into its top-level JSON values, and leaves all judgement of them to the codec. */
final class JsonPieces {
    /** The bytes of one value, and the line on which it begins. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and passed straight to the codec.
    record Piece(int line, byte[] bytes) {}

    private JsonPieces() {}

    /** Where the JSON is broken nothing can be cut, so the last piece is all that remains. */
    static List<Piece> split(byte[] content) {
        List<Piece> pieces = new ArrayList<>();
        int end = 0;
        int line = 1;
        try (JsonParser parser = JsonMapper.shared().createParser(content)) {
            while (parser.nextToken() != null) {
                int start = (int) parser.currentTokenLocation().getByteOffset();
                if (start < 0) {
                    // Jackson gives no offsets unless the file is UTF-8.
                    return List.of(new Piece(1, content));
                }
                end = start;
                line = parser.currentTokenLocation().getLineNr();
                parser.skipChildren();
                parser.finishToken();
                end = (int) parser.currentLocation().getByteOffset();
                pieces.add(new Piece(line, Arrays.copyOfRange(content, start, end)));
                line = parser.currentLocation().getLineNr();
            }
        } catch (JacksonException _) {
            pieces.add(remainder(content, end, line));
        }
        return pieces;
    }

    /** Blank lines stand for what came before, so that the codec's line numbers are the file's. */
    private static Piece remainder(byte[] content, int start, int line) {
        ByteBuffer padded = ByteBuffer.allocate(line - 1 + content.length - start);
        padded.put("\n".repeat(line - 1).getBytes(UTF_8)).put(content, start, content.length - start);
        return new Piece(line, padded.array());
    }
}
