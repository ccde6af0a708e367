package dev.steward.sandbox;

import dev.steward.sandbox.host.SandboxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The four services. {@link #toString()} is the name that commands and settings use. */
public enum StewardService {
    PROVISIONER,
    UNDERTAKER,
    MIGRATION_MINION,
    CONTROLLER_UPDATER;

    static final String RELEASED = "lib/services";
    static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

    public static StewardService named(String name) {
        return Arrays.stream(values())
                .filter(service -> service.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new SandboxException(
                        "There is no service '%s'. Choose from %s.".formatted(name, names(List.of(values()), ", "))));
    }

    static String names(Collection<StewardService> services, String separator) {
        return services.stream().sorted().map(StewardService::toString).collect(Collectors.joining(separator));
    }

    /** Returns the service's jar in {@code home}, which is an unpacked release or a checkout that has been built. */
    public Path jar(Path home) {
        return isRelease(home)
                ? home.resolve(RELEASED, this + ".jar")
                : home.resolve(this + "-service", "target", this + "-service-exec.jar");
    }

    /** Returns the JVM's options. They include the AOT cache if {@code home} is a {@link ServiceAotCacheBuilder}. */
    public List<String> jvmOptions(Path home) {
        return Stream.concat(
                        Stream.of(NATIVE_ACCESS, "-XX:+ExitOnOutOfMemoryError"),
                        Stream.of(aotCache(home)).filter(Files::exists).map(cache -> "-XX:AOTCache=" + cache))
                .toList();
    }

    Path aotCache(Path home) {
        return jar(home).resolveSibling(this + ".aot");
    }

    static boolean isRelease(Path home) {
        return Files.isDirectory(home.resolve(RELEASED));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
