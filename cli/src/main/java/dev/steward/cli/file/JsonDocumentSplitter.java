package dev.steward.cli.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.json.JsonMapper;

/** Splits a file into its top-level JSON values, and leaves their validation to the codec. */
final class JsonDocumentSplitter {
    /** The bytes of one value, and the line on which it begins. */
    @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
    record Piece(int line, byte[] bytes) {}

    private JsonDocumentSplitter() {}

    /** Returns the values. If the JSON is malformed, the last piece is the rest of the file. */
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
        return List.copyOf(pieces);
    }

    /** Returns the rest of the file after blank lines, so that the codec's line numbers match the file's. */
    private static Piece remainder(byte[] content, int start, int line) {
        ByteBuffer padded = ByteBuffer.allocate(line - 1 + content.length - start);
        padded.put("\n".repeat(line - 1).getBytes(UTF_8)).put(content, start, content.length - start);
        return new Piece(line, padded.array());
    }
}
