package dev.steward.sandbox.dir;

import java.util.Map;
import java.util.SequencedMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Quotes variables and words, so that a POSIX shell reads them literally. */
public final class EnvFile {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_@%+=:,./-]+");

    private EnvFile() {}

    /** Returns one {@code NAME=value} line for each variable. */
    public static String of(SequencedMap<String, String> variables) {
        return variables.entrySet().stream().map(EnvFile::line).collect(Collectors.joining());
    }

    /** Returns the value as one shell word, in quotes only if it needs them. */
    public static String word(Object value) {
        String text = value.toString();
        return PLAIN.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    private static String line(Map.Entry<String, String> variable) {
        return variable.getKey() + "=" + word(variable.getValue()) + "\n";
    }
}
