package dev.steward.fuzz;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Damages a valid input in a few random places. */
final class FuzzInputMutator {
    /** The property {@code steward.fuzz} multiplies the number of inputs that each test tries. */
    static final int SCALE = Integer.getInteger("steward.fuzz", 1);

    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[\\w./<>=-]+");
    private static final List<String> HOSTILE_TOKENS = List.of(
            "",
            "null",
            "true",
            "-1",
            "1e999999999",
            "9".repeat(5000),
            "\"\"",
            "\"\\u0000\"",
            "\"\\ud800\"",
            "\0",
            "\"" + "x".repeat(70_000) + "\"",
            "[]",
            "{}",
            "[[],{}]",
            "{\"a\":1,\"a\":2}",
            "[".repeat(20_000),
            "{\"a\":".repeat(5000),
            "[" + "{},".repeat(30_000) + "{}]",
            "&a [*a]",
            "*a",
            "!!binary x",
            "!x y",
            "? [a]",
            "|\n x",
            "\n",
            "\t",
            "\n---\n",
            "<<: {a: b}",
            "%YAML 9.9");

    private FuzzInputMutator() {}

    /** Returns a damaged copy of an ASCII sample. The result need not be valid UTF-8. */
    static byte[] of(String sample, Random random) {
        var text = new StringBuilder(sample);
        for (int left = 1 + random.nextInt(3); left > 0 && !text.isEmpty(); left--) {
            int at = random.nextInt(text.length());
            int end = Math.min(text.length(), at + random.nextInt(40));
            Matcher token = TOKEN.matcher(text);
            switch (random.nextInt(8)) {
                case 0 -> text.setCharAt(at, (char) random.nextInt(256));
                case 1 -> text.delete(at, end);
                case 2 -> text.insert(at, text.substring(at, end));
                case 3 -> text.setLength(at);
                default -> {
                    List<MatchResult> tokens = token.results().limit(500).toList();
                    if (!tokens.isEmpty()) {
                        MatchResult chosen = tokens.get(random.nextInt(tokens.size()));
                        text.replace(
                                chosen.start(),
                                chosen.end(),
                                HOSTILE_TOKENS.get(random.nextInt(HOSTILE_TOKENS.size())));
                    }
                }
            }
        }
        return text.toString().getBytes(StandardCharsets.ISO_8859_1);
    }
}
