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

/** Reads the inputs of {@code apply} and {@code validate}: definitions, raw events and Kubernetes manifests. */
public final class CliInputReader {
    /** The application whose objects the manifests become. The model is a name or a UUID. */
    public record Target(String model, ApplicationName application) {}

    /** With {@code strict}, a field that looks misspelt is a fault instead of a notice. */
    public record Options(@Nullable Target target, boolean plainSecrets, boolean recursive, boolean strict) {}

    private final Options options;
    /** The files of manifests that a definition names in {@code objectsFrom}. */
    private final Set<Path> referencedFiles = new HashSet<>();

    private CliInputReader(Options options) {
        this.options = options;
    }

    /**
     * Returns the items in these paths. If the options have a target, the manifests become one application definition.
     */
    public static List<ParsedCliInput> read(List<String> paths, Options options) {
        var inputs = new CliInputReader(options);
        List<ParsedCliInput> items = paths.stream()
                .flatMap(path -> inputs.path(path, inputs::document, CliInputFileParser.NOTHING).stream())
                .toList();
        return inputs.withTarget(paths, items).stream().distinct().toList();
    }

    /**
     * Reads one path. A file in a folder may be empty, but the whole path may not, because a pipe is empty when its
     * first command fails.
     */
    private List<ParsedCliInput> path(
            String path, Function<YamlDocument, List<ParsedCliInput>> reader, String whenEmpty) {
        var items = new ArrayList<>(
                InputFolderWalker.read(path, options.recursive(), file -> CliInputFileParser.read(file, reader)));
        if (items.stream().allMatch(ParsedCliInput.Notice.class::isInstance)) {
            items.add(new ParsedCliInput.Fault(path, whenEmpty));
        }
        return items;
    }

    private List<ParsedCliInput> document(YamlDocument document) {
        return document.isManifest()
                ? document.manifests()
                : YamlResourceDefinitionReader.read(document, this::objectsOf);
    }

    private ManifestValidator objectsOf(YamlDocument application) {
        var items = new ArrayList<>(application.takeManifests("objects"));
        for (String path : application.takeTexts("objectsFrom")) {
            List<ParsedCliInput> found = path(
                    resolveSibling(application.file(), path),
                    document -> document.isDefinition() ? List.of() : document.manifests(),
                    "holds no Kubernetes object, but objectsFrom names it at " + application.place());
            manifests(found).forEach(manifest -> referencedFiles.add(absolute(manifest.file())));
            items.addAll(found);
        }
        return ManifestValidator.of(application.place(), items, options);
    }

    private List<ParsedCliInput> withTarget(List<String> paths, List<ParsedCliInput> items) {
        List<ParsedCliInput> standalone = manifests(items)
                .filter(manifest -> !referencedFiles.contains(absolute(manifest.file())))
                .map(ParsedCliInput.class::cast)
                .toList();
        var result = new ArrayList<>(items);
        result.removeIf(ParsedManifest.class::isInstance);
        boolean readable = result.stream().noneMatch(ParsedCliInput.Fault.class::isInstance);
        Target target = options.target();
        if (standalone.isEmpty() && (target == null || !readable)) {
            return result;
        }
        String place = paths.getFirst();
        ManifestValidator set = ManifestValidator.of(place, standalone, options);
        result.addAll(set.findings());
        if (target == null) {
            result.addAll(set.manifests());
        } else if (readable && set.isValid()) {
            result.add(application(place, target, set));
        }
        return result;
    }

    private static ParsedCliInput application(String place, Target target, ManifestValidator set) {
        try {
            return new ParsedCliInput.ApplicationDefinition(
                    place,
                    target.model(),
                    DesiredEventValidator.requireSendable(
                            DesiredEventValidator.of(target.application().value(), set.objects())));
        } catch (InvalidEventException e) {
            return new ParsedCliInput.Fault(place, String.valueOf(e.getMessage()));
        }
    }

    private static Stream<ParsedManifest> manifests(List<ParsedCliInput> items) {
        return items.stream().filter(ParsedManifest.class::isInstance).map(ParsedManifest.class::cast);
    }

    private static String resolveSibling(String file, String path) {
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
