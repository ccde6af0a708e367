package dev.steward.cli.file;

import java.util.HashMap;
import java.util.Map;

/** The lines on which a value and the values within it are written. */
final class LineIndex {
    private final int line;
    private final Map<String, LineIndex> children = new HashMap<>();

    LineIndex(int line) {
        this.line = line;
    }

    /** The step is a field's name or an index such as {@code [2]}. */
    LineIndex add(String step, int childLine) {
        var child = new LineIndex(childLine);
        children.put(step, child);
        return child;
    }

    /** Returns the entry of a path such as {@code spec.ports[0].name} or, if it is absent, the nearest one around it. */
    LineIndex at(String path) {
        // A key may hold dots itself, as app.kubernetes.io/name does, so the longest one is tried first.
        for (int end = path.length(); end > 0; end--) {
            if (end == path.length() || path.charAt(end) == '.' || path.charAt(end) == '[') {
                LineIndex child = children.get(path.substring(0, end));
                if (child != null) {
                    return child.at(path.substring(path.startsWith(".", end) ? end + 1 : end));
                }
            }
        }
        return this;
    }

    int line() {
        return line;
    }
}
