package dev.steward.provisioner.application.rules;

import static dev.steward.provisioner.application.rules.TestManifests.SETTINGS;
import static dev.steward.provisioner.application.rules.TestManifests.WEB;
import static dev.steward.provisioner.application.rules.TestManifests.change;
import static dev.steward.provisioner.application.rules.TestManifests.deployment;
import static dev.steward.provisioner.application.rules.TestManifests.object;
import static dev.steward.provisioner.application.rules.TestManifests.running;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.report.Warning;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.SecretOrConfigMapReference;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestObjectsTest {
    private static final ObjectRef SETTINGS_REF = ResourceType.CONFIG_MAP.ref("settings");
    private static final String WEB_1 = deployment("web", "web:1", "'replicas': 2,");
    private static final String INGRESS = object("networking.k8s.io/v1", "Ingress", "front", "'spec': {}");
    private static final String CLAIM = object(
            "v1",
            "PersistentVolumeClaim",
            "files",
            "'spec': {'accessModes': ['ReadWriteOnce'], 'resources': {'requests': {'storage': '1Gi'}}}");

    private final ApplicationFixture app = running(WEB_1, SETTINGS);

    @Test
    void stewardLabelsOnlyAnObjectsOwnMetadataAndKeepsTheAuthorsName() {
        KubernetesObject web = running(
                        WEB_1.replace(
                                "'name': 'web'}",
                                "'name': 'web', 'uid': 'exported', 'labels': {'app.kubernetes.io/name': 'mine', 'app.kubernetes.io/managed-by': 'Helm'}}"))
                .observed()
                .object(WEB)
                .orElseThrow()
                .manifest();

        assertThat(web.at("metadata", "labels").fields())
                .containsEntry("app.kubernetes.io/name", "mine")
                .containsEntry("app.kubernetes.io/managed-by", "steward");
        assertThat(ResourceOwner.of(web)).contains(app.desired().owner());
        assertThat(web.uid()).isEmpty();
        assertThat(web.at("spec"))
                .isEqualTo(TestManifests.desired(1, WEB_1)
                        .specification()
                        .objects()
                        .getFirst()
                        .at("spec"));
    }

    @Test
    void aFirstDeploymentWritesWhatPodsUseBeforeThemAndNeedsNoDryRun() {
        assertThat(app.emptied().next())
                .isEqualTo(ApplicationFixture.write(
                        new ApplicationWriteAction.Put(SETTINGS_REF), new ApplicationWriteAction.Put(WEB)));
    }

    @Test
    void aChangeToSeveralObjectsIsTriedWholeFirstAndNothingIsPrunedIfItIsRefused() {
        change(app, WEB_1.replace("web:1", "web:2").replace("2,", "5,"), INGRESS);
        assertThat(((ApplicationPlan.Write) app.next()).dryRunFirst()).isTrue();

        app.obstacles.add(Condition.error(Reason.CLUSTER_REFUSED, "no").about(WEB));
        assertThat(app.report().message()).isEqualTo("Deployment web: no");
        assertThat(app.send(SampleApplicationEvents.scaled(9, 3)).actions())
                .containsExactly(new ApplicationWriteAction.Scale(WEB, 3));
    }

    @Test
    void theReportHasEachObjectAndTheImagesThatWereApplied() {
        assertThat(app.report().objects())
                .containsExactly(
                        new ObjectStatus("ConfigMap", "settings", Status.ACTIVE, ""),
                        new ObjectStatus("Deployment", "web", Status.ACTIVE, ""));

        ApplicationStatus blocked = change(
                        app, WEB_1.replace("web:1", "web:2").replace("{'app': 'a'}},", "{'app': 'b'}},"))
                .report();

        assertThat(blocked.reason()).isEqualTo("FieldImmutable");
        assertThat(blocked.message()).isEqualTo("Deployment web: spec.selector cannot change");
        assertThat(blocked.images()).containsExactly("web:1");
        assertThat(blocked.scale()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"observedGeneration", "updatedReplicas", "availableReplicas"})
    void aWorkloadIsNotActiveUntilItHasRolledOut(String count) {
        assertThat(app.edit(WEB, 0, "status", count).condition().reason()).isEqualTo(Reason.OBJECTS_NOT_READY);
    }

    @Test
    void anUnreadyWorkloadNamesItsPodAndTheCause() {
        app.edit(WEB, 0, "status", "availableReplicas");
        app.statedPods.put(WEB, List.of(ApplicationFixture.pod("web-x", Unit.Status.ERROR, "ErrImagePull")));
        assertThat(app.report().message()).isEqualTo("Deployment web: pod web-x: ErrImagePull");

        app.missing.put(
                WEB,
                List.of(new SecretOrConfigMapReference(
                        ResourceType.CONFIG_MAP, "theirs", null, SecretOrConfigMapReference.Need.REQUIRED)));
        assertThat(app.report().message()).isEqualTo("Deployment web: pod web-x waits for the ConfigMap theirs");
        assertThat(app.condition().recheck()).isPositive();
    }

    @Test
    void aFailingPodOfTheOldReplicaSetIsNotHeldAgainstTheNewOne() {
        KubernetesObject old = ApplicationFixture.pod("web-old-x", Unit.Status.ERROR, "ErrImagePull")
                .summary()
                .with(List.of(Map.of("name", "web-old")), "metadata", "ownerReferences");
        app.statedPods.put(WEB, List.of(new ObservedPod(old)));
        app.edit(WEB, 0, "status", "availableReplicas");

        for (var reason : Map.of("web-old", Reason.UNIT_FAILING, "web-new", Reason.OBJECTS_NOT_READY)
                .entrySet()) {
            String message = "ReplicaSet \"" + reason.getKey() + "\" is progressing.";
            app.edit(WEB, List.of(Map.of("type", "Progressing", "message", message)), "status", "conditions");
            assertThat(app.condition().reason()).isEqualTo(reason.getValue());
        }
    }

    @Test
    void anExportedDeploymentIsNotFoughtOverWithItsController() {
        ApplicationFixture exported = running(
                WEB_1.replace(
                        "'name': 'web'}",
                        "'name': 'web', 'annotations': {'deployment.kubernetes.io/revision': '3', 'steward/rewritten-digest': 'old'}}"));

        exported.edit(WEB, "1", "metadata", "annotations", "deployment.kubernetes.io/revision")
                .edit(WEB, "new", "metadata", "annotations", "steward/rewritten-digest");

        assertThat(exported.condition()).isEqualTo(Condition.ACTIVE);
    }

    @Test
    void whatSomeoneFillsIntoAPlaceholderSecretStays() {
        ObjectRef secret = ResourceType.SECRET.ref("tls");
        String placeholder = object("v1", "Secret", "tls", "'stringData': {'key': ''}");
        ApplicationFixture filledIn = running(placeholder).edit(secret, "cmVhbA==", "data", "key");
        assertThat(filledIn.condition()).isEqualTo(Condition.ACTIVE);

        change(filledIn, placeholder.replace("'name':", "'labels': {'chart': '2'}, 'name':"))
                .applied();

        assertThat(filledIn.live.get(secret).at("data").fields()).containsEntry("key", "cmVhbA==");
    }

    @Test
    void aKindWithNoClassFollowsItsReadyCondition() {
        var widget = new ObjectRef("example.com", "Widget", "w");
        ApplicationFixture custom = running(object("example.com/v1", "Widget", "w", "'spec': {}"));
        assertThat(custom.condition()).isEqualTo(Condition.ACTIVE);

        custom.edit(
                widget, List.of(Map.of("type", "Ready", "status", "False", "message", "cold")), "status", "conditions");
        assertThat(custom.report().message()).isEqualTo("Widget w: cold");

        custom.edit(
                widget,
                List.of(Map.of("type", "Ready", "status", "True", "observedGeneration", 0)),
                "status",
                "conditions");
        assertThat(custom.condition().status()).isEqualTo(Status.WAITING);
    }

    @Test
    void whatPodsUseIsPrunedOnlyAfterTheRollout() {
        ApplicationFixture changed =
                change(running(WEB_1, SETTINGS, INGRESS), WEB_1).edit(WEB, 1, "status", "updatedReplicas");
        ObjectRef ingress = new ObjectRef("networking.k8s.io", "Ingress", "front");
        assertThat(changed.actions()).containsExactly(new ApplicationWriteAction.Delete(ingress));
        assertThat(changed.deleted(ingress).condition().status()).isEqualTo(Status.WAITING);

        assertThat(TestManifests.rolledOut(changed).actions())
                .containsExactly(new ApplicationWriteAction.Delete(SETTINGS_REF));
    }

    @Test
    void aClaimIsNeverPrunedAndShowsAsRetained() {
        ApplicationFixture withClaim =
                running(CLAIM, SETTINGS).claim("files", "1Gi", "1Gi", true, UnaryOperator.identity());
        assertThat(withClaim.report().retainedVolumes()).isEmpty();

        ApplicationStatus report = change(withClaim, SETTINGS).report();

        assertThat(report.status()).isEqualTo(Status.ACTIVE);
        assertThat(report.retainedVolumes()).containsExactly("files");
    }

    @Test
    void aStatedClaimGrowsAndCannotShrink() {
        ObjectRef files = ResourceType.CLAIM.ref("files");
        ApplicationFixture withClaim = running(CLAIM).claim("files", "1Gi", "1Gi", true, UnaryOperator.identity());

        assertThat(change(withClaim, CLAIM.replace("1Gi", "512Mi")).report().message())
                .isEqualTo("PersistentVolumeClaim files: size cannot shrink");
        assertThat(change(withClaim, CLAIM.replace("1Gi", "2Gi")).applied().actions())
                .containsExactly(new ApplicationWriteAction.ResizeClaim(files, "2Gi", files));
    }

    @Test
    void aRenamedServiceGivesUpItsNodePortFirst() {
        String service = object("v1", "Service", "old", "'spec': {'ports': [{'port': 80, 'nodePort': 30080}]}");

        assertThat(change(running(service), service.replace("old", "new")).next())
                .isEqualTo(new ApplicationPlan.Write(
                        List.of(
                                new ApplicationWriteAction.Delete(ResourceType.SERVICE.ref("old")),
                                new ApplicationWriteAction.Put(ResourceType.SERVICE.ref("new"))),
                        true));
    }

    @Test
    void theSecondApplicationToStateAnObjectIsToldWhoseItIs() {
        app.edit(SETTINGS_REF, "blog", "metadata", "labels", StewardLabels.STATED_BY);

        assertThat(app.report().message()).isEqualTo("ConfigMap settings: it belongs to the application blog");
        assertThat(app.send(SampleApplicationEvents.removed(9, ApplicationStorage.DESTROY))
                        .actions())
                .containsExactly(new ApplicationWriteAction.Delete(WEB));
    }

    @Test
    void aRemovalThatARestoredDatabaseRemembersTakesNothingOfALaterDeployment() {
        app.send(SampleApplicationEvents.removed(2, ApplicationStorage.KEEP)).at(ApplicationStage.REMOVING);
        app.edit(WEB, "later", "metadata", "uid");

        assertThat(change(app, WEB_1, SETTINGS).condition()).isEqualTo(Condition.ACTIVE);
    }

    @Test
    void scaleMeansTheOnlyWorkloadUntilItsManifestSaysOtherwise() {
        assertThat(app.send(SampleApplicationEvents.scaled(2, 5)).actions())
                .containsExactly(new ApplicationWriteAction.Scale(WEB, 5));

        app.edit(WEB, 5, "spec", "replicas");
        assertThat(change(app, WEB_1, SETTINGS).actions()).containsExactly(new ApplicationWriteAction.Scale(WEB, 2));
    }

    @Test
    void scaleAmongSeveralWorkloadsChangesNothingAndWarns() {
        ApplicationFixture two =
                running(WEB_1, deployment("api", "api:1", "")).send(SampleApplicationEvents.scaled(2, 5));

        List<Warning> warnings = two.report().warnings();
        two.now = two.now.plusSeconds(60);

        assertThat(warnings)
                .singleElement()
                .satisfies(warning -> assertThat(warning.message()).contains("Deployment web, Deployment api"));
        assertThat(two.report().warnings()).isEqualTo(warnings);
    }

    @Test
    void replicasAreLeftToAnAutoscalerAndWhereNobodyStatedThem() {
        String autoscaler = object(
                "autoscaling/v2",
                "HorizontalPodAutoscaler",
                "web",
                "'spec': {'scaleTargetRef': {'apiVersion': 'apps/v1', 'kind': 'Deployment', 'name': 'web'}}");

        for (ApplicationFixture left : List.of(running(WEB_1, autoscaler), running(deployment("web", "web:1", "")))) {
            assertThat(TestManifests.rolledOut(left.edit(WEB, 7, "spec", "replicas"))
                            .report()
                            .scale())
                    .isEqualTo(7);
            ObservedObject web = left.observed().object(WEB).orElseThrow();
            assertThat(web.asUpdate(web.manifest()).at("spec").number(0, "replicas"))
                    .isEqualTo(7);
        }
        assertThat(app.edit(WEB, 7, "spec", "replicas").actions())
                .containsExactly(new ApplicationWriteAction.Scale(WEB, 2));
    }
}
