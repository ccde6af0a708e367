package dev.steward.sandbox.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;

class RunningKubernetesClusterTest {
    private final RunningKubernetesCluster cluster = SharedServers.cluster();

    @Test
    void onlyItsOwnerCanReadTheKubeconfig() throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cluster.kubeconfig())))
                .isEqualTo("rw-------");
    }

    @Test
    void anAccountWithoutRolesMayNotReadSecrets() {
        var review = new SubjectAccessReviewBuilder()
                .withNewSpec()
                .withUser("system:serviceaccount:default:default")
                .withNewResourceAttributes()
                .withVerb("get")
                .withResource("secrets")
                .endResourceAttributes()
                .endSpec()
                .build();

        assertThat(cluster.client().resource(review).create().getStatus().getAllowed())
                .isFalse();
    }
}
