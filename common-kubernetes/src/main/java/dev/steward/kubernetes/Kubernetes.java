package dev.steward.kubernetes;

import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.Config;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One cluster. Reads go to the server, never to a cache, so a decision to delete rests on what is there now. Every call
 * has a time limit, is tried once, and fails with {@link ClusterException}.
 */
public final class Kubernetes implements ClusterView, AutoCloseable {
    private final Clients clients;
    private final Calls calls = new Calls();
    private final Drift drift;

    private Kubernetes(Clients clients) {
        this.clients = clients;
        this.drift = new Drift(clients.current().getKubernetesSerialization());
    }

    /** The cluster that {@code KUBECONFIG} names or, in a pod, the one that it runs in. Makes no call yet. */
    public static Kubernetes fromEnvironment() {
        Config first = Config.autoConfigure(null);
        String context = first.getCurrentContext() == null
                ? null
                : first.getCurrentContext().getName();
        return of(first, () -> Config.autoConfigure(context));
    }

    static Kubernetes of(Config config) {
        return of(config, () -> config);
    }

    static Kubernetes of(Config first, Supplier<Config> reread) {
        return new Kubernetes(Clients.start(first, reread));
    }

    /** The namespace of this name, whoever's it is. */
    public Optional<Namespace> namespace(ModelName name) {
        return get(Namespace.class, name.value());
    }

    @Override
    public <T extends HasMetadata> Optional<T> get(Class<T> kind, String name) {
        return calls.read(() -> Optional.ofNullable(
                clients.current().resources(kind).withName(name).get()));
    }

    @Override
    public <T extends HasMetadata> Optional<T> get(Class<T> kind, ModelName namespace, String name) {
        return calls.read(() -> Optional.ofNullable(clients.current()
                .resources(kind)
                .inNamespace(namespace.value())
                .withName(name)
                .get()));
    }

    @Override
    public <T extends HasMetadata> List<T> list(Class<T> kind, ModelName namespace, Map<String, String> labels) {
        return calls.read(() -> clients.current()
                .resources(kind)
                .inNamespace(namespace.value())
                .withLabels(labels)
                .list()
                .getItems());
    }

    /** The objects of these applications, which must be at least one. */
    public <T extends HasMetadata> List<T> listOf(
            Class<T> kind, ModelName namespace, ModelUuid model, List<ApplicationName> applications) {
        return calls.read(() -> clients.current()
                .resources(kind)
                .inNamespace(namespace.value())
                .withLabels(Labels.of(model))
                .withLabelIn(
                        Labels.APPLICATION,
                        applications.stream().map(ApplicationName::value).toArray(String[]::new))
                .list()
                .getItems());
    }

    public Inventory inventory() {
        return new Inventory(clients.current(), calls);
    }

    /** Whether {@link Writer#apply} has anything to do. */
    public boolean differs(HasMetadata wanted, HasMetadata live) {
        return drift.exists(wanted, live);
    }

    /**
     * Writes for one owner.
     *
     * @param labels what an object must carry to be created, changed or deleted
     * @param guard runs right before each write, and throws to forbid it
     */
    public Writer writer(Map<String, String> labels, Runnable guard) {
        return new Writer(clients.current(), calls, drift, labels, guard);
    }

    /** The breaker of all reads, for monitoring. */
    public CircuitBreaker breaker() {
        return calls.breaker();
    }

    /** The caller starts and closes it. */
    public Mirror mirror(List<Selection> selections, Duration relistPeriod) {
        return new Mirror(clients, selections, relistPeriod);
    }

    @Override
    public void close() {
        clients.close();
    }
}
