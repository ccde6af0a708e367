package dev.steward.undertaker.model;

import dev.steward.undertaker.model.Sighting.Claim;
import dev.steward.undertaker.model.Sighting.Fate;
import dev.steward.undertaker.model.Sighting.Fence;
import dev.steward.undertaker.model.Sighting.Volume;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Builds a sighting. */
final class Seen {
    private final Item namespace;
    private final List<Claim> claims = new ArrayList<>();
    private final List<Volume> volumes = new ArrayList<>();
    private final List<Item> contents = new ArrayList<>();
    private final List<Item> clusterScoped = new ArrayList<>();
    private final List<Item> laterNamespaces = new ArrayList<>();
    private Fence fence = Fence.MISSING;

    private Seen(Item namespace) {
        this.namespace = namespace;
    }

    static Seen active() {
        return new Seen(item("Namespace", "shop", false));
    }

    static Seen terminating() {
        return new Seen(item("Namespace", "shop", true));
    }

    static Seen gone() {
        return new Seen(null);
    }

    static Seen activeAs(String name) {
        return new Seen(item("Namespace", name, false));
    }

    Seen alsoIn(String name) {
        laterNamespaces.add(item("Namespace", name, false));
        return this;
    }

    Seen fence(Fence state) {
        fence = state;
        return this;
    }

    Seen claim(String name, boolean terminating) {
        claims.add(new Claim(item("PersistentVolumeClaim", name, terminating), "uid-" + name));
        return this;
    }

    /** The volume {@code pv} of the claim {@code data}. */
    Seen volume(Fate fate) {
        volumes.add(new Volume(item("PersistentVolume", "pv", false), "uid-data", fate));
        return this;
    }

    Seen data(Fate fate) {
        return claim("data", false).volume(fate);
    }

    Seen held(String name) {
        contents.add(new Item("ConfigMap", name, true, List.of("example.com/hold")));
        return this;
    }

    Seen roles(int count) {
        IntStream.range(0, count).forEach(i -> clusterScoped.add(item("ClusterRole", "role-" + i, false)));
        return this;
    }

    Sighting sighting() {
        return new Sighting(namespace, laterNamespaces, "", fence, claims, volumes, contents, clusterScoped, List.of());
    }

    private static Item item(String kind, String name, boolean terminating) {
        return new Item(kind, name, terminating, List.of());
    }
}
