package dev.steward.events;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes other people's text safe to store or to show. */
public final class SafeText {
    private static final Pattern UNSTORABLE = Pattern.compile("[\\x00\\p{Cs}]");
    private static final Pattern LINE_BREAKS = Pattern.compile("[\\t\\r\\n]+");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");
    private static final String REPLACEMENT = Character.toString(0xFFFD);
    private static final int QUOTE_LENGTH = 80;

    private SafeText() {}

    /**
     * Returns false if the text has a NUL, which PostgreSQL refuses, or half a surrogate pair, which UTF-8 cannot
     * encode.
     */
    public static boolean isStorable(String text) {
        for (int i = 0; i < text.length(); i++) {
            // The pattern is slow, so it runs only on the rare text that has a NUL or a surrogate.
            if (text.charAt(i) == 0 || Character.isSurrogate(text.charAt(i))) {
                return !UNSTORABLE.matcher(text).find();
            }
        }
        return true;
    }

    /** Replaces each character that is not {@linkplain #isStorable storable}. Returns the empty text for null. */
    public static String storable(@Nullable String text) {
        return text == null
                ? ""
                : isStorable(text) ? text : UNSTORABLE.matcher(text).replaceAll(REPLACEMENT);
    }

    /** Returns the text made {@linkplain #storable storable}, and cut to the length that a report allows. */
    public static String reportable(@Nullable String text) {
        return cut(storable(text), EventLimits.MESSAGE_LENGTH);
    }

    /** Returns the same as {@link #reportable}, except that null stays null. */
    public static @Nullable String reportableOrNull(@Nullable String text) {
        return text == null ? null : reportable(text);
    }

    /**
     * Returns one line of at most {@code length} characters, without any that control a terminal or hide other text.
     */
    public static String printable(String text, int length) {
        String line = LINE_BREAKS.matcher(text).replaceAll(" ");
        return cut(UNPRINTABLE.matcher(line).replaceAll(REPLACEMENT), length);
    }

    /** Returns the beginning of a value in quotes, for an error message. */
    public static String quoted(String text) {
        return '"' + cut(text, QUOTE_LENGTH) + '"';
    }

    private static String cut(String text, int length) {
        if (text.codePointCount(0, text.length()) <= length) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, length - 3)) + "...";
    }
}
