package dev.steward.cli.file;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.Token;

/** Rewrites the few forms that kubectl reads and SnakeYAML does not. Every line keeps its number. */
final class YamlPreprocessor {
    /** Matches an escape, or a character that JSON allows but YAML refuses or reads as a line break. */
    private static final Pattern JSON_SPECIAL =
            Pattern.compile("\\\\.|[\\t\\x7f-\\x9f\\x{2028}\\x{2029}\\x{fffe}\\x{ffff}]");

    private static final Pattern BLANKS_AFTER_TEXT = Pattern.compile("(?<=\\S)[ \\t]++");

    private YamlPreprocessor() {}

    /** Returns valid JSON as YAML with the same values. */
    static String ofJson(String json) {
        return JSON_SPECIAL.matcher(json).replaceAll(found -> Matcher.quoteReplacement(respelled(found.group())));
    }

    /**
     * Returns YAML that SnakeYAML reads as kubectl would. kubectl adds a final line break, which a block scalar keeps.
     */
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

    /**
     * Replaces the tabs after a key or at the end of a line with spaces, and keeps those in values and in indentation.
     */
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
            // The parser will find the same fault and report its line.
        }
        return new String(result, 0, result.length);
    }
}
