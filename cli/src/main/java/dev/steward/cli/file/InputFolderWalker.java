package dev.steward.cli.file;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the files under a path as kubectl does, and refuses those that Helm or Kustomize must render first. */
final class InputFolderWalker {
    static final String KUSTOMIZE_ADVICE =
            "This is a kustomization. Pipe the output of `kubectl kustomize FOLDER` to `-f -`.";
    static final String TEMPLATE_ADVICE =
            "If this is a Helm template, pipe the output of `helm template RELEASE CHART` to `-f -`.";

    private static final List<String> EXTENSIONS = List.of(".yaml", ".yml", ".json");
    private static final List<String> KUSTOMIZATIONS =
            List.of("kustomization.yaml", "kustomization.yml", "Kustomization");
    private static final String CHART = "Chart.yaml";

    private final boolean recursive;
    private final Function<String, List<ParsedCliInput>> reader;
    private final Set<Path> visited = new HashSet<>();
    private final List<ParsedCliInput> items = new ArrayList<>();

    private InputFolderWalker(boolean recursive, Function<String, List<ParsedCliInput>> reader) {
        this.recursive = recursive;
        this.reader = reader;
    }

    /** Returns what the reader finds in the file, or in the folder's files in the order of their names. */
    static List<ParsedCliInput> read(String name, boolean recursive, Function<String, List<ParsedCliInput>> reader) {
        // An unset variable in a script must not come to mean the working directory.
        if (name.isEmpty() || name.equals("-")) {
            return reader.apply(name);
        }
        var folders = new InputFolderWalker(recursive, reader);
        try {
            folders.visit(Path.of(name));
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            folders.items.add(new ParsedCliInput.Fault(name, "cannot read: " + e.getMessage()));
        }
        return folders.items;
    }

    private void visit(Path path) throws IOException {
        Optional<String> advice = renderingAdvice(path.toAbsolutePath().normalize());
        if (advice.isPresent()) {
            items.add(new ParsedCliInput.Fault(path.toString(), advice.get()));
        } else if (!Files.isDirectory(path)) {
            items.addAll(reader.apply(path.toString()));
        } else if (visited.add(path.toRealPath())) {
            for (Path entry : entries(path)) {
                if (Files.isDirectory(entry) ? recursive : isData(entry)) {
                    visit(entry);
                } else if (Files.isDirectory(entry)) {
                    items.add(new ParsedCliInput.Notice(
                            entry.toString(), "This subfolder is not read, unless you name it or give -R."));
                }
            }
        }
    }

    private static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !name(entry).startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private static Optional<String> renderingAdvice(Path path) {
        if (KUSTOMIZATIONS.stream().anyMatch(marker -> isOrHolds(path, marker))) {
            return Optional.of(KUSTOMIZE_ADVICE);
        }
        if (isOrHolds(path, CHART)
                || name(path).endsWith(".tgz")
                || isTemplates(path)
                || Stream.ofNullable(path.getParent()).anyMatch(InputFolderWalker::isTemplates)) {
            return Optional.of(
                    "This is a Helm chart, or a part of one. Pipe the output of `helm template RELEASE CHART` to `-f -`.");
        }
        return Optional.empty();
    }

    private static boolean isOrHolds(Path path, String file) {
        return name(path).equals(file) || Files.exists(path.resolve(file));
    }

    private static boolean isTemplates(Path path) {
        return name(path).equals("templates") && Files.exists(path.resolveSibling(CHART));
    }

    private static boolean isData(Path file) {
        return EXTENSIONS.stream().anyMatch(name(file).toLowerCase(Locale.ROOT)::endsWith);
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }
}
