package dev.steward.system;

import dev.steward.sandbox.command.SandboxCommand;
import java.io.IOException;
import java.nio.file.Files;

/** The rights in Kubernetes that the chart gives the services. */
final class Rights {
    private Rights() {}

    /** A ClusterRole, in YAML, with the rules of these files of the chart. */
    static String role(String name, String... files) throws IOException {
        var role = new StringBuilder("apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: {name: "
                + name + "}\nrules:\n");
        for (String file : files) {
            role.append(
                    Files.readString(SandboxCommand.home().resolve("deploy/helm/steward/rights/" + file + ".yaml")));
        }
        return role.toString();
    }
}
