package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.BLOCKED;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.Filesystem;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import java.util.List;
import org.junit.jupiter.api.Test;

class ApplicationStorageIT extends ApplicationITBase {

    @Test
    void claimsOutliveAScaleToZeroAndARemovalUntilTheyAreToBeDestroyed() {
        model.deploy("db", 2, SampleApplicationSpecs.WITH_STORAGE);
        String password = model.await("db", ACTIVE).passwordHash();
        List<String> claims = view.uids(PersistentVolumeClaim.class);

        model.scale("db", 0);
        assertThat(model.await("db", ACTIVE).retainedVolumes()).hasSize(2);
        assertThat(view.names(Pod.class)).isEmpty();

        model.remove("db", ApplicationStorage.KEEP);
        assertThat(model.await("db", REMOVED).retainedVolumes()).hasSize(2);
        assertThat(List.of(StatefulSet.class, Service.class, Secret.class, Role.class, RoleBinding.class))
                .allMatch(kind -> view.names(kind).isEmpty());

        model.deploy("db", 2, SampleApplicationSpecs.WITH_STORAGE);
        assertThat(model.await("db", ACTIVE).passwordHash()).isNotEqualTo(password);
        assertThat(view.uids(PersistentVolumeClaim.class)).isEqualTo(claims);

        model.remove("db", ApplicationStorage.DESTROY);
        assertThat(model.await("db", REMOVED).retainedVolumes()).isEmpty();
        assertThat(view.names(PersistentVolumeClaim.class)).isEmpty();
        assertThat(view.names(Pod.class)).isEmpty();
    }

    @Test
    void aClaimThatTheStatefulSetOwnsOutlivesItsRemoval() {
        model.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE);
        model.await("db", ACTIVE);
        model.scale("db", 0);
        model.await("db", ACTIVE);
        ThirdPartyClusterActions.patch(view.all(PersistentVolumeClaim.class).getFirst(), """
                {"metadata": {"ownerReferences": [
                  {"apiVersion": "apps/v1", "kind": "StatefulSet", "name": "db", "uid": "%s"}]}}
                """.formatted(
                        view.uids(StatefulSet.class).getFirst()));

        model.remove("db", ApplicationStorage.KEEP);

        model.await("db", REMOVED);
        assertThat(view.all(PersistentVolumeClaim.class))
                .singleElement()
                .matches(claim -> !claim.isMarkedForDeletion()
                        && claim.getMetadata().getOwnerReferences().isEmpty());
    }

    @Test
    void aLargerSizeAppliesToOldAndNewUnitsAndCannotShrinkAgain() {
        model.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE);
        model.await("db", ACTIVE);
        String pod = view.uids(Pod.class).getFirst();

        model.deploy("db", 2, SampleApplicationSpecs.WITH_STORAGE.replace("1Gi", "2Gi"));
        assertThat(model.await("db", ACTIVE).units())
                .flatMap(Unit::filesystems)
                .map(Filesystem::size)
                .containsExactly("2Gi", "2Gi");
        assertThat(view.uids(Pod.class)).contains(pod);

        model.deploy("db", null, SampleApplicationSpecs.WITH_STORAGE);
        assertThat(model.await("db", BLOCKED).message()).contains("storage data: size cannot shrink");
    }

    @Test
    void aClassThatCannotExpandIsNamed() {
        SharedSandbox.kubernetes()
                .resource(
                        "---\n{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: %s}, provisioner: simulated.steward.dev}"
                                .formatted(model.name()))
                .create();
        String rigid = SampleApplicationSpecs.WITH_STORAGE.replace(
                "\"size\"", "\"storageClass\": \"" + model.name() + "\", \"size\"");
        model.deploy("db", 1, rigid);
        model.await("db", ACTIVE);

        model.deploy("db", null, rigid.replace("1Gi", "2Gi"));
        assertThat(model.await("db", BLOCKED).message()).contains("storage data", "does not allow expansion");

        model.deploy("db", null, rigid);
        model.await("db", ACTIVE);
    }

    @Test
    void changedStorageBlocksTheRolloutButNotScalingAndARedeploymentAppliesIt() {
        model.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE);
        model.await("db", ACTIVE);
        String renamed = SampleApplicationSpecs.WITH_STORAGE.replace("\"data\"", "\"files\"");

        model.deploy("db", 2, renamed);
        var report = model.awaitApplication(
                "db", "blocked at 2", status -> status.status() == BLOCKED && status.readyUnits() == 2);
        assertThat(report.message()).contains("storage files");

        model.remove("db", ApplicationStorage.KEEP);
        model.deploy("db", 1, renamed);
        model.await("db", ACTIVE);
        assertThat(view.names(PersistentVolumeClaim.class)).hasSize(3);
    }
}
