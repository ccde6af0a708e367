package dev.steward.sandbox;

import dev.steward.sandbox.dir.SandboxDir;
import dev.steward.sandbox.host.CloseableStack;
import dev.steward.sandbox.host.ParallelTasks;
import dev.steward.sandbox.server.KafkaBroker;
import dev.steward.sandbox.server.PostgresServer;
import dev.steward.sandbox.server.RunningKubernetesCluster;
import dev.steward.sandbox.server.TestServerProvider;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Consumer;

/** The Kafka broker, the PostgreSQL server and the Kubernetes cluster of one sandbox. */
record SandboxServers(KafkaBroker kafka, PostgresServer postgres, RunningKubernetesCluster cluster) {
    /** Starts the three servers in parallel, and adds each to {@code resources} as soon as it runs. */
    static SandboxServers start(
            Sandbox.Options options, ParallelTasks tasks, CloseableStack resources, Consumer<String> progress) {
        var dir = new SandboxDir(options.dir());
        TestServerProvider source = options.servers();
        var cluster = tasks.supply(() -> {
            var record = new ClusterIdentityFile(dir.clusterRecord());
            RunningKubernetesCluster started = record.source(options.kubeconfig(), source.clusters(progress))
                    .open(dir.kubernetes());
            resources.add(started);
            record.confirm(started);
            progress.accept("Kubernetes is up at %s: %s"
                    .formatted(
                            started.client().getMasterUrl().getAuthority(),
                            started.source().description()));
            return started;
        });
        var kafka = tasks.supply(() -> {
            var started = source.kafka(dir.kafka());
            resources.add(started);
            progress.accept("Kafka is up at " + started.bootstrap());
            return started;
        });
        var postgres = tasks.supply(() -> {
            var started = source.postgres(dir.postgres());
            resources.add(started);
            progress.accept("PostgreSQL is up at " + started.address());
            return started;
        });
        ParallelTasks.awaitAll(cluster, kafka, postgres);
        return new SandboxServers(kafka.join(), postgres.join(), cluster.join());
    }

    /** Returns the environment variables that point a service or a client at these servers. */
    SequencedMap<String, String> addresses() {
        var addresses = new LinkedHashMap<String, String>();
        addresses.put("STEWARD_KAFKA_BOOTSTRAP", kafka.bootstrap());
        addresses.put("STEWARD_DATABASE_URL", postgres.url());
        addresses.put("KUBECONFIG", cluster.kubeconfig().toString());
        return addresses;
    }
}
