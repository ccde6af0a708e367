package dev.steward.cli.file;

import dev.steward.events.spec.KubernetesObject;

/** A Kubernetes object in a user's file. It knows the line of each of its fields. */
public final class Manifest implements Item {
    private final String file;
    private final LineIndex lines;
    private final KubernetesObject object;

    Manifest(String file, LineIndex lines, KubernetesObject object) {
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

    Manifest with(KubernetesObject changed) {
        return new Manifest(file, lines, changed);
    }

    Item.Fault fault(String field, String problem) {
        return new Item.Fault(place(field), field.isEmpty() ? problem : field + ": " + problem);
    }

    Item.Notice notice(String field, String message) {
        return new Item.Notice(place(field), message);
    }

    private String place(String field) {
        return file + ":" + lines.at(field).line();
    }
}
