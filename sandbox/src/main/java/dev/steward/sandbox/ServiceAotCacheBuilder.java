package dev.steward.sandbox;

import dev.steward.sandbox.host.ChildProcess;
import dev.steward.sandbox.host.ChildProcessBuilder;
import dev.steward.sandbox.host.ExecutableFinder;
import dev.steward.sandbox.host.InstalledBinariesCache;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.SandboxException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Unpacks a checkout's services and gives each the JDK's AOT cache, so that tests can start them quickly. */
public final class ServiceAotCacheBuilder {
    private static final List<String> WITHOUT_SERVERS = List.of(
            "--spring.datasource.type=org.springframework.jdbc.datasource.SimpleDriverDataSource",
            "--spring.flyway.enabled=false",
            "--spring.jpa.database-platform=org.hibernate.dialect.PostgreSQLDialect",
            "--spring.jpa.properties.hibernate.boot.allow_jdbc_metadata_access=false",
            "--steward.database.url=jdbc:postgresql://127.0.0.1:0/steward",
            "--steward.kafka.bootstrap=127.0.0.1:0");

    private ServiceAotCacheBuilder() {}

    /** Returns the folder of the unpacked services. It is made once for each build. */
    public static synchronized Path of(Path checkout) {
        var builds = new InstalledBinariesCache(checkout.resolve("target", "trained"));
        String name = Runtime.version() + "-" + checksum(checkout);
        if (!builds.has(name)) {
            OwnerOnlyFiles.delete(builds.root());
        }
        return builds.obtain(name, home -> make(checkout, home));
    }

    private static long checksum(Path checkout) {
        var checksum = new CRC32();
        for (StewardService service : StewardService.values()) {
            try {
                checksum.update(Files.readAllBytes(service.jar(checkout)));
            } catch (IOException e) {
                throw SandboxException.couldNot("read " + service.jar(checkout), e);
            }
        }
        return checksum.getValue();
    }

    private static void make(Path checkout, Path home) {
        Path services = OwnerOnlyFiles.directory(home.resolve(StewardService.RELEASED));
        for (StewardService service : StewardService.values()) {
            java(home, service)
                    .with("-Djarmode=tools", "-jar", service.jar(checkout), "extract", "--force")
                    .with("--application-filename", service + ".jar", "--destination", services)
                    .start()
                    .awaitSuccess();
        }
        List<ChildProcess> trainings = Stream.of(StewardService.values())
                .map(service -> java(home, service)
                        .with("-XX:AOTCacheOutput=" + service.aotCache(home), "-Dspring.context.exit=onRefresh")
                        .with("-jar", service.jar(home))
                        .with(WITHOUT_SERVERS.toArray())
                        .start())
                .toList();
        trainings.forEach(ChildProcess::awaitSuccess);
    }

    private static ChildProcessBuilder java(Path home, StewardService service) {
        return new ChildProcessBuilder(service.toString(), home, home.resolve(service + ".log"))
                .with(ExecutableFinder.java(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx256m")
                .with(StewardService.NATIVE_ACCESS);
    }
}
