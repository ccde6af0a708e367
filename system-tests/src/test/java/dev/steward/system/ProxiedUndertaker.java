package dev.steward.system;

import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ModelStorage;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.SuiteService;
import dev.steward.sandbox.demo.ManagedModel;
import dev.steward.sandbox.demo.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * An undertaker and a minion, without a provisioner, that reach the shared cluster through a proxy. They have the
 * rights that the chart gives the undertaker, and may also list and delete objects of the group {@code example.com}.
 */
record ProxiedUndertaker(Sandbox sandbox, ApiProxy proxy) implements AutoCloseable {
    static ProxiedUndertaker start(Path dir) throws Exception {
        var proxy = new ApiProxy(Suite.kubernetes().getConfiguration());
        String account = Suite.freshName();
        Path kubeconfig = proxy.kubeconfig(
                dir,
                Rights.token(
                        account,
                        Rights.role(account, "undertaker")
                                + "- {apiGroups: [example.com], resources: ['*'], verbs: [list, delete]}"));
        return new ProxiedUndertaker(
                Sandbox.start(Suite.options("undertaker-faults")
                        .withServices(Set.of(SuiteService.UNDERTAKER, SuiteService.MIGRATION_MINION))
                        .withKubeconfig(Suite.sandbox().cluster().kubeconfig())
                        .withEnvironment(Map.of("KUBECONFIG", kubeconfig.toString()))),
                proxy);
    }

    /** Creates a model with its namespace, and waits until it is available. */
    static ManagedModel model(Platform platform) {
        var model = new ManagedModel(platform, Suite.freshName());
        new Belongings(model).namespace();
        model.create(null);
        model.await(ModelStatus.Status.AVAILABLE);
        return model;
    }

    @Override
    public void close() throws IOException {
        try (proxy) {
            sandbox.close();
        }
    }
}
