package dev.steward.system.support;

import dev.steward.sandbox.command.SandboxCommand;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Files;

/** Grants the Kubernetes rights that the Helm chart gives the services. */
public final class ChartRbac {
    private static void createAndBind(KubernetesClient kubernetes, String name, String role, String subject) {
        kubernetes.resource(role).create();
        kubernetes.resource("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: %1$s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %1$s}
                subjects: [%2$s]
                """.formatted(name, subject)).create();
    }

    private ChartRbac() {}

    /**
     * Returns a ClusterRole in YAML, with the rules in these files of the chart. The provisioner's rules include the
     * default kinds.
     */
    public static String role(String name, String... files) throws IOException {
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

    /** Creates the ClusterRole, which has the user's name, and binds it to that user. */
    public static void grant(KubernetesClient kubernetes, String user, String role) {
        createAndBind(kubernetes, user, role, "{kind: User, name: " + user + "}");
    }

    /**
     * Creates the ClusterRole and a service account of the same name in the shared cluster, binds them, and returns
     * the account's token.
     */
    public static String token(String name, String role) {
        KubernetesClient kubernetes = SharedSandbox.kubernetes();
        createAndBind(kubernetes, name, role, "{kind: ServiceAccount, namespace: default, name: " + name + "}");
        var accounts = kubernetes.serviceAccounts().inNamespace("default");
        accounts.resource(new ServiceAccountBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .endMetadata()
                        .build())
                .create();
        return accounts.withName(name).tokenRequest().getStatus().getToken();
    }

    private static String rules(String file) throws IOException {
        return Files.readString(SandboxCommand.home().resolve("deploy/helm/steward/rights/" + file + ".yaml"));
    }
}
