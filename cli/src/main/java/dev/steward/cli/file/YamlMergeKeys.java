package dev.steward.cli.file;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Resolves {@code <<} in a mapping. YAML and kubectl disagree on which of two equal keys wins. */
enum YamlMergeKeys {
    /** A mapping's own key wins over a merged one, wherever it is written. */
    STANDARD,
    /** The later key wins, so {@code <<} overwrites the keys above it. */
    KUBECTL;

    /** A key with its value, and the mapping in which it is written. */
    record Member(Node key, Node value, MappingNode owner) {}

    /** Returns the mapping's own and merged members. Of those with equal keys, the first one counts. */
    List<Member> members(MappingNode mapping) {
        var members = new ArrayList<Member>();
        collect(mapping, 0, new HashSet<>(), members);
        return members;
    }

    private void collect(Node node, int depth, Set<Node> seen, List<Member> members) {
        if (!(node instanceof MappingNode mapping)) {
            throw new InvalidEventException("has a << that is not followed by a mapping or a list of mappings");
        }
        if (depth > EventLimits.NESTING) {
            throw new InvalidEventException(
                    "has merges that are nested more than " + EventLimits.NESTING + " levels deep");
        }
        if (!seen.add(mapping)) {
            return;
        }
        for (NodeTuple entry : byRank(mapping.getValue())) {
            Node value = entry.getValueNode();
            if (isMerge(entry)) {
                for (Node source : value instanceof SequenceNode list ? list.getValue() : List.of(value)) {
                    collect(source, depth + 1, seen, members);
                }
            } else {
                members.add(new Member(entry.getKeyNode(), value, mapping));
            }
        }
    }

    private List<NodeTuple> byRank(List<NodeTuple> entries) {
        return switch (this) {
            case STANDARD ->
                entries.stream()
                        .sorted(Comparator.comparing(YamlMergeKeys::isMerge))
                        .toList();
            case KUBECTL -> entries.reversed();
        };
    }

    private static boolean isMerge(NodeTuple entry) {
        return entry.getKeyNode().getTag().equals(Tag.MERGE);
    }
}
