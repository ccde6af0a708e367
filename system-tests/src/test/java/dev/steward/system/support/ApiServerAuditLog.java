package dev.steward.system.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.dir.SandboxDir;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The log in which a sandbox's API server records each request when it arrives. */
public record ApiServerAuditLog(Path file) {
    /** Switches the log on for a sandbox that has not started yet. {@code rule} is one rule of an audit policy. */
    public static ApiServerAuditLog enable(Sandbox.Options options, String rule) {
        var dir = new SandboxDir(options.dir());
        dir.prepare();
        Path kubernetes = OwnerOnlyFiles.directory(dir.kubernetes());
        OwnerOnlyFiles.write(kubernetes.resolve("audit-policy.yaml"), """
                apiVersion: audit.k8s.io/v1
                kind: Policy
                omitStages: [ResponseStarted, ResponseComplete]
                rules: [%s]
                """.formatted(rule));
        return new ApiServerAuditLog(kubernetes.resolve("audit.log"));
    }

    /** Skips the test if the cluster keeps no log. */
    public void assumePresent() {
        assumeTrue(Files.exists(file), "Only the sandbox's own control plane keeps an audit log");
    }

    /** Returns the services' requests, in order. */
    public List<JsonNode> stewardsCalls() throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.filter(line -> line.contains("\"userAgent\":\"steward\"") && line.endsWith("}"))
                    .map(JsonMapper.shared()::readTree)
                    .toList();
        }
    }
}
