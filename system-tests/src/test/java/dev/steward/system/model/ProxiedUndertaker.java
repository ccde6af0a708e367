package dev.steward.system.model;

import dev.steward.events.report.ModelStatus;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.support.ChartRbac;
import dev.steward.system.support.FaultInjectingProxy;
import dev.steward.system.support.ModelKubernetesObjectFactory;
import dev.steward.system.support.SharedSandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/**
 * An undertaker and a minion, without a provisioner, that reach the shared cluster through a proxy. They have the
 * rights that the chart gives the undertaker, and may also list and delete objects of the group {@code example.com}.
 */
record ProxiedUndertaker(Sandbox sandbox, FaultInjectingProxy proxy) implements AutoCloseable {
    static ProxiedUndertaker start(Path dir) throws Exception {
        var proxy = new FaultInjectingProxy(SharedSandbox.kubernetes().getConfiguration());
        String account = SharedSandbox.freshName();
        Path kubeconfig = proxy.kubeconfig(
                dir,
                ChartRbac.token(
                        account,
                        ChartRbac.role(account, "undertaker")
                                + "- {apiGroups: [example.com], resources: ['*'], verbs: [list, delete]}"));
        return new ProxiedUndertaker(
                Sandbox.start(SharedSandbox.options("undertaker-faults")
                        .withServices(Set.of(StewardService.UNDERTAKER, StewardService.MIGRATION_MINION))
                        .withKubeconfig(SharedSandbox.sandbox().cluster().kubeconfig())
                        .withEnvironment(Map.of("KUBECONFIG", kubeconfig.toString()))),
                proxy);
    }

    /** Creates a model with its namespace, and waits until it is available. */
    static ModelDriver createAvailableModel(EventAndReportClient platform) {
        var model = new ModelDriver(platform, SharedSandbox.freshName());
        new ModelKubernetesObjectFactory(model).createNamespace();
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
