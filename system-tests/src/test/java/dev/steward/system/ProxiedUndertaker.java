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

    /**
     * Matches the requests that name the model. Every reconciliation begins with one, so to this model a fault in
     * them looks like a fault of the whole cluster.
     */
    static Predicate<String> about(ManagedModel model) {
        return request -> request.contains(model.name().value())
                || request.contains(model.uuid().value());
    }

    static Predicate<String> writesAbout(ManagedModel model) {
        return about(model).and(request -> !request.startsWith("GET "));
    }

    static void force(ManagedModel model, int seconds, ModelStorage storage) {
        model.send(version -> new ModelDying(model.uuid(), version, true, Duration.ofSeconds(seconds), storage, null));
    }

    static ModelStatus awaitSwept(ManagedModel model) {
        return model.awaitModel("the sweep", it -> it.status() == ModelStatus.Status.REMOVED && it.reason() == null);
    }

    @Override
    public void close() throws IOException {
        try (proxy) {
            sandbox.close();
        }
    }
}
