package dev.steward.cli.file;

import dev.steward.events.InvalidEventException;
import dev.steward.events.value.ApplicationName;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads all that {@code apply} or {@code validate} is given: definitions, raw events and Kubernetes manifests. */
public final class Inputs {
    /** The application whose objects the manifests become. The model is a name or a UUID. */
    public record Target(String model, ApplicationName application) {}

    /** With {@code strict}, a field that looks misspelt is a fault instead of a notice. */
    public record Options(@Nullable Target target, boolean plainSecrets, boolean recursive, boolean strict) {}

    private final Options options;
    /** The files of manifests that a definition names in {@code objectsFrom}. */
    private final Set<Path> claimed = new HashSet<>();

    private Inputs(Options options) {
        this.options = options;
    }

    /** A {@link Manifest} remains in the result only if there is no target for it. */
    public static List<Item> read(List<String> paths, Options options) {
        var inputs = new Inputs(options);
        List<Item> items = paths.stream()
                .flatMap(path -> inputs.path(path, inputs::document, UserFile.NOTHING).stream())
                .toList();
        return inputs.withTarget(paths, items).stream().distinct().toList();
    }

    /** An empty file in a folder is ordinary. An empty path is not: a pipe is empty when its first command fails. */
    private List<Item> path(String path, Function<Document, List<Item>> reader, String whenEmpty) {
        var items = new ArrayList<>(Folders.read(path, options.recursive(), file -> UserFile.read(file, reader)));
        if (items.stream().allMatch(Item.Notice.class::isInstance)) {
            items.add(new Item.Fault(path, whenEmpty));
        }
        return items;
    }

    private List<Item> document(Document document) {
        return document.isManifest() ? document.manifests() : Definitions.read(document, this::objectsOf);
    }

    private ManifestSet objectsOf(Document application) {
        var items = new ArrayList<>(application.takeManifests("objects"));
        for (String path : application.takeTexts("objectsFrom")) {
            List<Item> found = path(
                    beside(application.file(), path),
                    document -> document.isDefinition() ? List.of() : document.manifests(),
                    "holds no Kubernetes object, but objectsFrom names it at " + application.place());
            manifests(found).forEach(manifest -> claimed.add(absolute(manifest.file())));
            items.addAll(found);
        }
        return ManifestSet.of(application.place(), items, options);
    }

    private List<Item> withTarget(List<String> paths, List<Item> items) {
        List<Item> loose = manifests(items)
                .filter(manifest -> !claimed.contains(absolute(manifest.file())))
                .map(Item.class::cast)
                .toList();
        var result = new ArrayList<>(items);
        result.removeIf(Manifest.class::isInstance);
        boolean readable = result.stream().noneMatch(Item.Fault.class::isInstance);
        Target target = options.target();
        if (loose.isEmpty() && (target == null || !readable)) {
            return result;
        }
        String place = paths.getFirst();
        ManifestSet set = ManifestSet.of(place, loose, options);
        result.addAll(set.findings());
        if (target == null) {
            result.addAll(set.manifests());
        } else if (readable && set.isValid()) {
            result.add(application(place, target, set));
        }
        return result;
    }

    private static Item application(String place, Target target, ManifestSet set) {
        try {
            return new Item.ApplicationDefinition(
                    place,
                    target.model(),
                    DesiredEvents.sendable(DesiredEvents.of(target.application().value(), set.objects())));
        } catch (InvalidEventException e) {
            return new Item.Fault(place, String.valueOf(e.getMessage()));
        }
    }

    private static Stream<Manifest> manifests(List<Item> items) {
        return items.stream().filter(Manifest.class::isInstance).map(Manifest.class::cast);
    }

    private static String beside(String file, String path) {
        try {
            Path resolved = Path.of(file).resolveSibling(path);
            // Only the command line can name the standard input.
            return resolved.toString().equals("-") ? "./-" : resolved.toString();
        } catch (InvalidPathException _) {
            throw new InvalidEventException("objectsFrom", "has an item that is not a path");
        }
    }

    private static Path absolute(String file) {
        return Path.of(file).toAbsolutePath().normalize();
    }
}
