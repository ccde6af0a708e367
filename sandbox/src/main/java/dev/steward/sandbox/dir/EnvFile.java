package dev.steward.sandbox.dir;

import java.util.Map;
import java.util.SequencedMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Text for a POSIX shell, in which values stay text. */
public final class EnvFile {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_@%+=:,./-]+");

    private EnvFile() {}

    /** One {@code NAME=value} line per variable. */
    public static String of(SequencedMap<String, String> variables) {
        return variables.entrySet().stream().map(EnvFile::line).collect(Collectors.joining());
    }

    /** One shell word, in quotes only if it needs them. */
    public static String word(Object value) {
        String text = value.toString();
        return PLAIN.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    private static String line(Map.Entry<String, String> variable) {
        return variable.getKey() + "=" + word(variable.getValue()) + "\n";
    }
}
