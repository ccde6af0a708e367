package dev.steward.kubernetes;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Provides a fabric8 client with the newest credentials. A fabric8 client renews a pod's token by itself but never
 * reloads its certificates, so this replaces it when a file that it was configured from changes.
 */
final class ReloadingKubernetesClient implements AutoCloseable {
    static final Duration CALL_TIMEOUT = Duration.ofSeconds(10);

    private static final Logger LOG = LoggerFactory.getLogger(ReloadingKubernetesClient.class);
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(1);

    /** Calls share one connection. Each list or watch has its own, so that a slow reader holds up nothing else. */
    private record Clients(KubernetesClient calls, KubernetesClient streams) {
        void close() {
            calls.close();
            streams.close();
        }
    }

    private final Supplier<Config> reread;
    private final Thread watcher;
    private Config config;
    private List<String> fileContents;
    private volatile Clients client;
    private volatile CompletableFuture<Void> rotation = new CompletableFuture<>();

    private ReloadingKubernetesClient(Config config, Supplier<Config> reread) {
        this.reread = reread;
        this.config = config;
        this.fileContents = contents(config);
        this.client = build(config);
        this.watcher = Thread.ofVirtual().name("credentials").unstarted(this::watch);
    }

    static ReloadingKubernetesClient start(Config first, Supplier<Config> reread) {
        var clients = new ReloadingKubernetesClient(first, reread);
        clients.watcher.start();
        return clients;
    }

    KubernetesClient current() {
        return client.calls();
    }

    KubernetesClient forStreams() {
        return client.streams();
    }

    /** Returns a future that completes when the client is next replaced. */
    CompletableFuture<Void> rotation() {
        return rotation;
    }

    @Override
    public void close() {
        watcher.interrupt();
        client.close();
    }

    private void watch() {
        try {
            while (true) {
                Thread.sleep(CHECK_INTERVAL);
                List<String> now = contents(config);
                if (!now.equals(fileContents)) {
                    fileContents = now;
                    replace();
                }
            }
        } catch (InterruptedException closed) {
            client.close();
        }
    }

    private void replace() {
        try {
            Config next = reread.get();
            if (!next.getMasterUrl().equals(config.getMasterUrl())) {
                LOG.warn("Ignoring the changed kubeconfig, which no longer names {}", config.getMasterUrl());
                return;
            }
            Clients old = client;
            client = build(next);
            config = next;
            CompletableFuture<Void> done = rotation;
            rotation = new CompletableFuture<>();
            done.complete(null);
            // The old client stays open until the calls that are under way have finished or timed out.
            CompletableFuture.delayedExecutor(CALL_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                    .execute(old::close);
            LOG.info("Using the new credentials for Kubernetes");
        } catch (RuntimeException e) {
            // A parser's message may quote a token.
            LOG.warn(
                    "Keeping the credentials for Kubernetes, as the new ones cannot be read: {}",
                    e.getClass().getSimpleName());
        }
    }

    private static List<String> contents(Config config) {
        return Stream.concat(
                        Stream.of(config.getFile(), config.getFileWithAuthInfo(), config.getFileWithCluster())
                                .filter(Objects::nonNull)
                                .map(File::getPath),
                        Stream.of(config.getClientCertFile(), config.getClientKeyFile(), config.getCaCertFile())
                                .filter(Objects::nonNull))
                .distinct()
                .map(ReloadingKubernetesClient::content)
                .toList();
    }

    private static String content(String file) {
        try {
            return Files.readString(Path.of(file), StandardCharsets.ISO_8859_1);
        } catch (IOException _) {
            return "";
        }
    }

    private static Clients build(Config config) {
        var serialization = new KubernetesSerialization();
        return new Clients(
                build(new ConfigBuilder(config), serialization),
                build(new ConfigBuilder(config).withHttp2Disable(true), serialization));
    }

    private static KubernetesClient build(ConfigBuilder config, KubernetesSerialization serialization) {
        return new KubernetesClientBuilder()
                .withKubernetesSerialization(serialization)
                .withHttpClientBuilderConsumer(
                        http -> http.addOrReplaceInterceptor("retry-after", new RetryAfterInterceptor()))
                .withConfig(config
                        // The server takes this for the field manager of what Steward creates.
                        .withUserAgent(StewardLabels.STEWARD)
                        .withRequestTimeout((int) CALL_TIMEOUT.toMillis())
                        .withRequestRetryBackoffLimit(0)
                        .build())
                .build();
    }
}
