package dev.steward.system.support;

import dev.steward.sandbox.host.InstalledBinariesCache;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs the real {@code helm}, which the first use installs from conda-forge. */
public final class HelmCommand {
    private static final String PACKAGE = "kubernetes-helm=4";

    private HelmCommand() {}

    public static String run(Object... arguments) {
        Path helm = InstalledBinariesCache.ofUser()
                .obtain("helm-4-" + System.getProperty("os.arch"), HelmCommand::install)
                .resolve("bin/helm");
        return ShellCommands.run(
                Stream.concat(Stream.of(helm), Stream.of(arguments)).toArray());
    }

    private static void install(Path dir) {
        ShellCommands.run(
                "micromamba",
                "create",
                "--yes",
                "--prefix",
                dir,
                "--override-channels",
                "--channel",
                "conda-forge",
                PACKAGE);
    }
}
