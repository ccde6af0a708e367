package dev.steward.system;

import dev.steward.sandbox.command.SandboxCommand;
import java.io.IOException;
import java.nio.file.Files;

/** The rights in Kubernetes that the chart gives the services. */
final class Rights {
    private Rights() {}

    /** A ClusterRole, in YAML, with the rules of these files of the chart. The provisioner's include the default kinds. */
    static String role(String name, String... files) throws IOException {
        var role = new StringBuilder("apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: {name: "
                + name + "}\nrules:\n");
        for (String file : files) {
            role.append(rules(file));
            if (file.equals("provisioner")) {
                role.append(rules("default-kinds"));
            }
        }
        return role.toString();
    }

    private static String rules(String file) throws IOException {
        return Files.readString(SandboxCommand.home().resolve("deploy/helm/steward/rights/" + file + ".yaml"));
    }
}
