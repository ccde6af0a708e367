package dev.steward.cli.file;

import dev.steward.events.spec.KubernetesObject;

/** A Kubernetes object in a user's file. It knows the line of each of its fields. */
public final class ParsedManifest implements ParsedCliInput {
    private final String file;
    private final YamlLineNumberIndex lines;
    private final KubernetesObject object;

    ParsedManifest(String file, YamlLineNumberIndex lines, KubernetesObject object) {
        this.file = file;
        this.lines = lines;
        this.object = object;
    }

    public KubernetesObject object() {
        return object;
    }

    @Override
    public String place() {
        return place("");
    }

    String file() {
        return file;
    }

    ParsedManifest with(KubernetesObject changed) {
        return new ParsedManifest(file, lines, changed);
    }

    ParsedCliInput.Fault fault(String field, String problem) {
        return new ParsedCliInput.Fault(place(field), field.isEmpty() ? problem : field + ": " + problem);
    }

    ParsedCliInput.Notice notice(String field, String message) {
        return new ParsedCliInput.Notice(place(field), message);
    }

    private String place(String field) {
        return file + ":" + lines.at(field).line();
    }
}
