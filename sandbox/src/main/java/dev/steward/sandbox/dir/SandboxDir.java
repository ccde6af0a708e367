package dev.steward.sandbox.dir;

import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.SandboxException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The paths inside a sandbox's folder. */
public record SandboxDir(Path root) {
    public SandboxDir {
        root = root.toAbsolutePath().normalize();
    }

    /** Marks the folder as a sandbox's, unless a sandbox would overwrite files that are already in it. */
    public void prepare() {
        Path marker = root.resolve(".steward-sandbox");
        Optional<Path> conflicting = Stream.of(
                        env(), clusterRecord(), kafka(), postgres(), kubernetes(), ports(), run())
                .filter(path -> Files.exists(path, LinkOption.NOFOLLOW_LINKS))
                .findFirst();
        if (conflicting.isPresent() && !Files.exists(marker)) {
            throw new SandboxException("%s is not a sandbox, and one would overwrite its '%s'. Choose another --dir."
                    .formatted(root, conflicting.get().getFileName()));
        }
        OwnerOnlyFiles.directory(root);
        OwnerOnlyFiles.readOrCreate(marker, () -> "This folder holds a Steward sandbox.");
        Stream.of(logs(), ports(), run()).forEach(OwnerOnlyFiles::directory);
    }

    public Path env() {
        return root.resolve("env");
    }

    public Path clusterRecord() {
        return root.resolve("cluster");
    }

    public Path kafka() {
        return root.resolve("kafka");
    }

    public Path postgres() {
        return root.resolve("postgres");
    }

    public Path kubernetes() {
        return root.resolve("kubernetes");
    }

    public Path logs() {
        return root.resolve("logs");
    }

    public Path ports() {
        return root.resolve("ports");
    }

    /** Returns the folder of the files that matter only while the sandbox runs, such as process ids. */
    public Path run() {
        return root.resolve("run");
    }
}
