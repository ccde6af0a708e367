package dev.steward.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Stands in for a service's jar. It logs its environment and its SIGTERM, and answers the readiness probe. */
public final class StandInService {
    /** If this variable is {@code crash} or {@code hang}, the service never becomes ready. */
    public static final String FAULT = "STAND_IN_FAULT";

    private StandInService() {}

    /** Puts a stand-in jar for each service into {@code home}, where a built checkout has the real ones. */
    public static Path installIn(Path home) throws IOException {
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, StandInService.class.getName());
        String entry = StandInService.class.getName().replace('.', '/') + ".class";
        for (StewardService service : StewardService.values()) {
            Files.createDirectories(service.jar(home).getParent());
            try (var jar = new JarOutputStream(Files.newOutputStream(service.jar(home)), manifest);
                    InputStream code = StandInService.class.getResourceAsStream("/" + entry)) {
                jar.putNextEntry(new JarEntry(entry));
                code.transferTo(jar);
            }
        }
        return home;
    }

    public static void main(String[] args) throws IOException {
        String fault = System.getenv().getOrDefault(FAULT, "");
        if (fault.equals("crash")) {
            throw new IllegalStateException("told to crash");
        }
        System.getenv().forEach((name, value) -> {
            if (name.matches("(STEWARD_|SPRING_|KUBE).*")) {
                System.out.println(name + "=" + value);
            }
        });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("stopped gracefully")));
        int port = Integer.parseInt(System.getenv("SERVER_PORT"));
        var server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), 0);
        server.createContext("/actuator/health/readiness", exchange -> {
            exchange.sendResponseHeaders(fault.equals("hang") ? 503 : 200, 0);
            exchange.getResponseBody().write("{}".getBytes(UTF_8));
            exchange.close();
        });
        server.start();
    }
}
