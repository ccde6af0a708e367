package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.ERROR;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Filesystem;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ApplicationStatusIT extends ApplicationITBase {

    @BeforeEach
    void awaitModel() {
        model.await(ModelStatus.Status.AVAILABLE);
    }

    @Test
    void theReportFollowsThePodsStatusAndEachChangeIsRecordedAsAnEvent() {
        model.deploy("db", 1, SampleApplicationSpecs.container("\"image\": \"example:1\", \"ports\": [5432]"));
        ApplicationStatus report = model.await("db", ACTIVE);
        Pod pod = view.one(Pod.class, "db-0");
        assertThat(report.addresses())
                .containsExactly(view.one(Service.class, "db").getSpec().getClusterIP());
        assertThat(report.units().getFirst().address())
                .isEqualTo(pod.getStatus().getPodIP());
        assertThat(report.units().getFirst().ports()).containsExactly("5432/TCP");
        assertThat(pod.getMetadata().getAnnotations()).containsEntry("unit.juju.is/id", "db/0");

        setStatus(pod, """
                {"conditions": [{"type": "PodScheduled", "status": "True"}],
                 "containerStatuses": [{"name": "main", "state": {"waiting": {"reason": "CrashLoopBackOff", "message": "10s"}}}]}
                """);
        assertThat(model.await("db", ERROR).message()).isEqualTo("db-0: CrashLoopBackOff: 10s");
        setStatus(pod, """
                {"conditions": [{"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "no cpu"}]}
                """);
        assertThat(model.awaitReason("db", Reason.UNSCHEDULABLE).message()).isEqualTo("db-0: no cpu");

        assertThat(view.all(Event.class))
                .filteredOn(
                        event -> "steward-provisioner".equals(event.getSource().getComponent()))
                .allMatch(event -> view.uids(StatefulSet.class)
                        .contains(event.getInvolvedObject().getUid()))
                .map(event -> event.getType() + " " + event.getReason())
                .containsOnlyOnce("Normal Active", "Warning UnitFailing", "Normal Unschedulable");
    }

    @Test
    void anUnboundClaimIsNamedWithItsCause() {
        model.deploy(
                "db",
                1,
                SampleApplicationSpecs.WITH_STORAGE.replace("\"size\"", "\"storageClass\": \"absent\", \"size\""));

        var report = model.awaitApplication(
                "db", "the class", status -> status.message().contains("\"absent\" not found"));

        assertThat(report.reason()).isEqualTo(Reason.CLAIM_UNBOUND.code());
        assertThat(report.message())
                .contains(view.names(PersistentVolumeClaim.class).getFirst());
    }

    @Test
    void aQuotaRefusalIsReportedUntilItNoLongerMatters() {
        ThirdPartyClusterActions.create(
                model, "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: few}, spec: {hard: {pods: 1}}}");
        await().until(() ->
                !view.one(ResourceQuota.class, "few").getStatus().getUsed().isEmpty());

        model.deploy("db", 2, SampleApplicationSpecs.PLAIN);
        assertThat(model.awaitReason("db", Reason.PODS_REFUSED).message()).contains("exceeded quota: few");

        model.scale("db", 1);
        model.await("db", ACTIVE);
    }

    @Test
    void someoneElsesStatefulSetIsFollowedAndNeverWritten() {
        model.deploy("db", 5, "{\"statusOnly\": true, \"trust\": true}");
        model.awaitReason("db", Reason.NO_WORKLOAD);

        ThirdPartyClusterActions.create(model, ThirdPartyClusterActions.statefulSet("db", "labels: {}"));
        Unit unit = model.await("db", ACTIVE).units().getFirst();
        assertThat(unit.ports()).containsExactly("17070/TCP");
        assertThat(unit.filesystems()).map(Filesystem::claim).containsExactly("state-db-0");
        ThirdPartyClusterActions.patch(view.one(StatefulSet.class, "db"), "{\"spec\": {\"replicas\": 2}}");
        model.awaitApplication("db", "2 units", report -> report.status() == ACTIVE && report.scale() == 2);
        model.remove("db", ApplicationStorage.DESTROY);
        model.await("db", REMOVED);

        assertThat(view.names(Pod.class)).containsExactly("db-0", "db-1");
        assertThat(view.names(PersistentVolumeClaim.class)).hasSize(2);
        assertThat(List.of(
                        StatefulSet.class,
                        Pod.class,
                        PersistentVolumeClaim.class,
                        Secret.class,
                        Service.class,
                        Event.class))
                .flatMap(view::all)
                .flatMap(object -> ((HasMetadata) object).getMetadata().getManagedFields())
                .isNotEmpty()
                .noneMatch(entry -> entry.getManager().startsWith("steward"));
    }

    /** Overwrites the pod's status. The simulated node does not change the status of a running pod. */
    private static void setStatus(Pod pod, String status) {
        ThirdPartyClusterActions.patch(pod, "status", "{\"status\": " + status + "}");
    }
}
