package dev.steward.client.request;

/** Quotes the words of the commands that messages suggest to the user. */
public final class ShellQuoting {
    private ShellQuoting() {}

    /** Returns the word as one argument for a shell. A backtick is replaced, because it ends a command in a message. */
    public static String quote(String word) {
        return word.matches("\\w[-\\w./:]*")
                ? word
                : "'" + word.replace("'", "'\\''").replace('`', '?') + "'";
    }
}
