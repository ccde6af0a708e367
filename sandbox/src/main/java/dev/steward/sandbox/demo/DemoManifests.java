package dev.steward.sandbox.demo;

import dev.steward.sandbox.host.SandboxException;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The application in {@code examples/tenant}, which consists of ordinary manifests. */
final class DemoManifests {
    /** The image that the manifests state. */
    static final String IMAGE = "busybox:1.36";

    static final String NEWER_IMAGE = "busybox:1.37";

    private final String specification;

    private DemoManifests(String specification) {
        this.specification = specification;
    }

    /**
     * Reads the manifests from the checkout or the release in {@code home}. The client only parses them, and calls
     * no cluster.
     */
    static DemoManifests read(Path home, KubernetesClient kubernetes) {
        Path folder = home.resolve("examples/tenant");
        List<HasMetadata> objects = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".yaml"))
                    .sorted()
                    .toList()) {
                try (InputStream manifests = Files.newInputStream(file)) {
                    objects.addAll(kubernetes.load(manifests).items());
                }
            }
        } catch (IOException e) {
            throw new SandboxException("The demo cannot read its manifests in " + folder + ": " + e, e);
        }
        return new DemoManifests(kubernetes.getKubernetesSerialization().asJson(Map.of("objects", objects)));
    }

    /** Returns the application's specification as JSON, with this image in every container. */
    String specification(String image) {
        return specification.replace(IMAGE, image);
    }
}
