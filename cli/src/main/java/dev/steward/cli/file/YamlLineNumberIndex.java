package dev.steward.cli.file;

import java.util.HashMap;
import java.util.Map;

/** Records the line numbers of a YAML value and of the values nested in it. */
final class YamlLineNumberIndex {
    private final int line;
    private final Map<String, YamlLineNumberIndex> children = new HashMap<>();

    YamlLineNumberIndex(int line) {
        this.line = line;
    }

    /** Adds a child. The step is a field's name or an index such as {@code [2]}. */
    YamlLineNumberIndex add(String step, int childLine) {
        var child = new YamlLineNumberIndex(childLine);
        children.put(step, child);
        return child;
    }

    /** Returns the entry of a path such as {@code spec.ports[0].name} or, if it is absent, of its nearest parent. */
    YamlLineNumberIndex at(String path) {
        // A key may hold dots itself, as app.kubernetes.io/name does, so the longest one is tried first.
        for (int end = path.length(); end > 0; end--) {
            if (end == path.length() || path.charAt(end) == '.' || path.charAt(end) == '[') {
                YamlLineNumberIndex child = children.get(path.substring(0, end));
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
