package dev.steward.sandbox.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.file.PathUtils;

/** Files and folders that only their owner can use. */
public final class OwnerOnlyFiles {
    private static final SecureRandom RANDOM = new SecureRandom();

    private OwnerOnlyFiles() {}

    /** Creates the folder if it is missing, and returns its absolute path. An existing folder keeps its permissions. */
    public static Path directory(Path dir) {
        try {
            return Files.createDirectories(
                    dir.toAbsolutePath(),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (IOException e) {
            throw SandboxException.couldNot("create the folder " + dir, e);
        }
    }

    /** Replaces the file atomically, so that it is never half written, even after a crash. */
    public static Path write(Path file, String text) {
        try {
            Path temporary = Files.createTempFile(file.toAbsolutePath().getParent(), ".", ".draft");
            Files.writeString(temporary, text);
            return Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw SandboxException.couldNot("write " + file, e);
        }
    }

    /** Returns the file's text without surrounding whitespace, or nothing if there is no such file. */
    public static Optional<String> read(Path file) {
        try {
            return Files.exists(file) ? Optional.of(Files.readString(file).strip()) : Optional.empty();
        } catch (IOException e) {
            throw SandboxException.couldNot("read " + file, e);
        }
    }

    /** Returns the file's text. If the file is missing, it is first written with the supplier's text. */
    public static String readOrCreate(Path file, Supplier<String> first) {
        return read(file).orElseGet(() -> {
            String text = first.get();
            write(file, text + "\n");
            return text;
        });
    }

    /** Returns a random secret that is safe in a URL. It stays the same for as long as the file exists. */
    public static String secret(Path file) {
        return readOrCreate(file, () -> {
            byte[] bytes = new byte[16];
            RANDOM.nextBytes(bytes);
            return HexFormat.of().formatHex(bytes);
        });
    }

    /** Deletes a file or a whole folder, if it exists, without following links. */
    public static void delete(Path path) {
        try {
            if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                PathUtils.deleteDirectory(path);
            } else {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            throw SandboxException.couldNot("delete " + path, e);
        }
    }
}
