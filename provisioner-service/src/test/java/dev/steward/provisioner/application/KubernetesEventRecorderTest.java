package dev.steward.provisioner.application;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.KindHandlerClasspathScanner;
import dev.steward.provisioner.application.rules.ApplicationReportBuilder;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.LatestApplicationEvents;
import dev.steward.provisioner.application.rules.ObjectSyncState;
import dev.steward.provisioner.application.rules.ObservedAdoption;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.application.rules.ObservedClaims;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.cluster.ClusterWriter;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.PodSummary;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.springframework.util.ReflectionUtils;

class KubernetesEventRecorderTest {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    private static final ApplicationName DB = new ApplicationName("db");
    private static final KubernetesObject POD = ResourceType.POD.named("db-0");

    @Test
    void aPodThatCouldNotBeNamedInAnOutageIsTriedAgain() {
        assertThat(recordFailingWith(503, POD)).isEqualTo(Condition.POLL_INTERVAL);
    }

    @Test
    void aRefusalToNameAPodIsNotRepeated() {
        assertThat(recordFailingWith(403, POD)).isNull();
    }

    @Test
    void anEventThatCouldNotBeRecordedIsGivenUp() {
        assertThat(recordFailingWith(503, POD.with("db/0", "metadata", "annotations", PodSummary.UNIT)))
                .isNull();
    }

    private static Duration recordFailingWith(int httpStatus, KubernetesObject pod) {
        Method translate = ReflectionUtils.findMethod(ClusterException.class, "of", Exception.class);
        ReflectionUtils.makeAccessible(translate);
        var failure = (ClusterException) ReflectionUtils.invokeMethod(
                translate, null, new KubernetesClientException("failed", httpStatus, null));
        var writer = (ClusterWriter) Proxy.newProxyInstance(
                ClusterWriter.class.getClassLoader(), new Class<?>[] {ClusterWriter.class}, (_, _, _) -> {
                    throw failure;
                });
        var workload = new ObservedObject(
                KindHandlerClasspathScanner.scan().of(ResourceType.STATEFUL_SET),
                null,
                ResourceType.STATEFUL_SET.named("db"),
                ObjectSyncState.IN_SYNC,
                List.of(),
                null,
                List.of());
        var observed = new ObservedApplication(
                DB,
                ObjectSyncState.IN_SYNC,
                List.of(workload),
                List.of(new ObservedPod(pod)),
                new ObservedClaims(List.of()),
                null,
                Map.of(),
                List.of(),
                List.of(),
                ObservedAdoption.NONE,
                null);
        var desired = new DesiredApplication(
                MODEL,
                DB,
                DesiredModel.UNKNOWN,
                NamespaceStatus.PENDING,
                LatestApplicationEvents.UNKNOWN,
                new OperatorPolicy(List.of(), List.of(), "cluster-admin", Set.of()));
        return new KubernetesEventRecorder(writer, Instant.EPOCH, new SplittableRandom(0))
                .record(observed, null, ApplicationReportBuilder.unobserved(desired, null, Condition.ACTIVE));
    }
}
