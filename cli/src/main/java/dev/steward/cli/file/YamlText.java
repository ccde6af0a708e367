package dev.steward.cli.file;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.Token;

/** Rewrites the few forms that kubectl reads and SnakeYAML does not. Every line keeps its number. */
final class YamlText {
    /** An escape, or a character that JSON takes as it is and YAML refuses or takes for a line break. */
    private static final Pattern JSON_SPECIAL =
            Pattern.compile("\\\\.|[\\t\\x7f-\\x9f\\x{2028}\\x{2029}\\x{fffe}\\x{ffff}]");

    private static final Pattern BLANKS_AFTER_TEXT = Pattern.compile("(?<=\\S)[ \\t]++");

    private YamlText() {}

    /** Returns valid JSON as YAML with the same values. */
    static String ofJson(String json) {
        return JSON_SPECIAL.matcher(json).replaceAll(found -> Matcher.quoteReplacement(respelled(found.group())));
    }

    /** kubectl ends the last line of a manifest, which matters to a block scalar there. */
    static String ofYaml(String text, LoaderOptions options) {
        String ended = text.endsWith("\n") || !text.contains("apiVersion") ? text : text + "\n";
        return ended.contains("\t") ? withoutSeparatingTabs(ended, options) : ended;
    }

    private static String respelled(String special) {
        return switch (special) {
            case "\t" -> " ";
            case "\\/" -> "/";
            default -> special.startsWith("\\") ? special : "\\u%04x".formatted((int) special.charAt(0));
        };
    }

    /** A tab may follow a key or end a line. It becomes a space there, and stays within a value and in indentation. */
    private static String withoutSeparatingTabs(String text, LoaderOptions options) {
        String spaced = BLANKS_AFTER_TEXT
                .matcher(text)
                .replaceAll(blanks -> " ".repeat(blanks.group().length()));
        int[] original = text.codePoints().toArray();
        int[] result = spaced.codePoints().toArray();
        var scanner = new ScannerImpl(new StreamReader(spaced), options);
        try {
            while (!scanner.checkToken(Token.ID.StreamEnd)) {
                Token token = scanner.getToken();
                if (token.getTokenId() == Token.ID.Scalar) {
                    int start = token.getStartMark().getIndex();
                    System.arraycopy(
                            original, start, result, start, token.getEndMark().getIndex() - start);
                }
            }
        } catch (YAMLException _) {
            // The parser meets the same fault, and names its line.
        }
        return new String(result, 0, result.length);
    }
}
