package dev.steward.sandbox.server;

import dev.steward.sandbox.host.CloseableStack;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.SandboxException;
import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.Config;
import io.fabric8.kubernetes.api.model.Context;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * An existing cluster that a kubeconfig names. The sandbox works from a copy of the file's current context, so that
 * switching contexts later cannot send a restarted service to another cluster.
 */
record ExistingKubernetesCluster(Path file) implements ClusterProvider {
    @Override
    public Kind kind() {
        return Kind.GIVEN;
    }

    @Override
    public String description() {
        return "the cluster of " + file + ", in which Steward creates and deletes namespaces";
    }

    @Override
    public RunningKubernetesCluster open(Path dir) {
        String pinned = new KubernetesSerialization().asYaml(currentContextOnly());
        return CloseableStack.closeOnFailure(resources -> {
            Path copy = OwnerOnlyFiles.write(OwnerOnlyFiles.directory(dir).resolve("given-kubeconfig"), pinned);
            resources.add(() -> OwnerOnlyFiles.delete(copy));
            try (KubernetesClient probe = KubeconfigClients.probe(copy)) {
                probe.raw("/api");
            } catch (KubernetesClientException e) {
                throw new SandboxException(
                        "Could not use the cluster of %s (%s).".formatted(file, ExceptionUtils.getRootCauseMessage(e)),
                        e);
            }
            KubernetesClient client = KubeconfigClients.client(copy);
            resources.add(client);
            return new RunningKubernetesCluster(this, copy, client, resources);
        });
    }

    Config currentContextOnly() {
        Config config = parse();
        config.setContexts(named(config.getContexts(), entry -> entry.getName(), config.getCurrentContext()));
        if (config.getContexts().isEmpty() || config.getContexts().getFirst().getContext() == null) {
            throw new SandboxException(file + " has no current context. Choose one with kubectl config use-context.");
        }
        Context context = config.getContexts().getFirst().getContext();
        config.setClusters(named(config.getClusters(), entry -> entry.getName(), context.getCluster()));
        config.setUsers(named(config.getUsers(), entry -> entry.getName(), context.getUser()));
        var cluster = config.getClusters().isEmpty()
                ? null
                : config.getClusters().getFirst().getCluster();
        if (cluster == null || cluster.getServer() == null) {
            throw new SandboxException("The current context of " + file + " names no server.");
        }
        makeAbsolute(cluster.getCertificateAuthority(), cluster::setCertificateAuthority);
        config.getUsers().stream()
                .map(entry -> entry.getUser())
                .filter(Objects::nonNull)
                .forEach(this::makeAbsolute);
        return config;
    }

    private Config parse() {
        String text = OwnerOnlyFiles.read(file)
                .orElseThrow(() -> new SandboxException("There is no kubeconfig " + file + "."));
        try {
            return Objects.requireNonNull(new KubernetesSerialization().unmarshal(text, Config.class));
        } catch (RuntimeException e) {
            // The parser's own message quotes the file, which holds credentials.
            throw new SandboxException(file + " is not a kubeconfig.", e);
        }
    }

    private void makeAbsolute(AuthInfo user) {
        makeAbsolute(user.getClientCertificate(), user::setClientCertificate);
        makeAbsolute(user.getClientKey(), user::setClientKey);
        makeAbsolute(user.getTokenFile(), user::setTokenFile);
        if (user.getExec() != null
                && Objects.toString(user.getExec().getCommand(), "").contains("/")) {
            makeAbsolute(user.getExec().getCommand(), user.getExec()::setCommand);
        }
    }

    /** Makes a path absolute. Paths in a kubeconfig are relative to its folder, and the copy is in another folder. */
    private void makeAbsolute(@Nullable String path, Consumer<String> replace) {
        if (path != null && !path.isEmpty()) {
            replace.accept(file.resolveSibling(path).toString());
        }
    }

    private static <T> List<T> named(@Nullable List<T> entries, Function<T, String> nameOf, @Nullable String name) {
        return Objects.requireNonNullElse(entries, List.<T>of()).stream()
                .filter(entry -> name != null && name.equals(nameOf.apply(entry)))
                .limit(1)
                .toList();
    }
}
