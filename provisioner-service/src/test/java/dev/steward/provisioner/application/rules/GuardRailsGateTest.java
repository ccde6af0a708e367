package dev.steward.provisioner.application.rules;

import static dev.steward.events.value.ModelRunState.RUNNING;
import static dev.steward.events.value.ModelRunState.SUSPENDED;
import static dev.steward.provisioner.application.rules.ApplicationFixture.SECRET;
import static dev.steward.provisioner.application.rules.ApplicationFixture.STATEFUL_SET;
import static dev.steward.provisioner.application.rules.ApplicationFixture.TRUST;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.MODEL;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.removed;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.scaled;
import static dev.steward.provisioner.application.rules.SuspensionSteps.suspended;
import static dev.steward.provisioner.application.rules.TestManifests.SETTINGS;
import static dev.steward.provisioner.application.rules.TestManifests.WEB;
import static dev.steward.provisioner.application.rules.TestManifests.change;
import static dev.steward.provisioner.application.rules.TestManifests.deployment;
import static dev.steward.provisioner.application.rules.TestManifests.object;
import static dev.steward.provisioner.application.rules.TestManifests.running;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.spec.ModelSecret;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ClusterName;
import dev.steward.events.value.ModelName;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Delete;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Put;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Scale;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Suspend;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What applications may do while their model's guard rails are not in force, and which names and clusters they may use. */
class GuardRailsGateTest {
    @Test
    void anApplicationWithNothingToWriteStaysActive() {
        assertThat(gated(new ApplicationFixture(1)).report().status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void noWriteIsMadeThatCouldStartAPod() {
        Map<String, ApplicationFixture> cases = Map.of(
                "deployment", new ApplicationFixture(1).emptied().at(ApplicationStage.ABSENT),
                "change", new ApplicationFixture(1).want("\"restartToken\": \"x\""),
                "scale-up", new ApplicationFixture(1).send(scaled(2, 2)),
                "resume", suspended(new ApplicationFixture(1)).modelIs(RUNNING),
                "stuck pod", new ApplicationFixture(1).pod(0, false, Unit.Status.ERROR),
                "repair", new ApplicationFixture(1).deleted(SECRET));

        cases.forEach((name, app) -> {
            Condition condition = gated(app).condition();
            assertThat(condition.reason()).as(name).isEqualTo(Reason.GUARD_RAILS_PENDING);
            assertThat(condition.message()).endsWith("the quota is missing");
            app.awaitedGuardRails = null;
            assertThat(app.next()).as(name).isInstanceOf(ApplicationPlan.Write.class);
        });
    }

    @Test
    void aScaleDownIsMadeWhileAChangeWaits() {
        var units = gated(new ApplicationFixture(2)).deleted(SECRET).send(scaled(2, 1));
        assertThat(units.actions()).containsExactly(new Scale(STATEFUL_SET, 1));

        var stated = gated(running(deployment("web", "web:1", "'replicas': 3,")));
        change(stated, deployment("web", "web:2", "'replicas': 2,"));
        assertThat(stated.condition().reason()).isEqualTo(Reason.GUARD_RAILS_PENDING);
        assertThat(stated.send(scaled(3, 1)).actions()).containsExactly(new Scale(WEB, 1));
    }

    @Test
    void aScaleDownStillAwaitsTheTeardown() {
        var app = gated(new ApplicationFixture(2, "\"unitTeardown\": {\"timeout\": \"60s\"}"))
                .deleted(SECRET);

        assertThat(app.send(scaled(2, 1)).report().units())
                .map(Unit::life)
                .containsExactly(Unit.Life.ALIVE, Unit.Life.DYING);
    }

    @Test
    void suspensionRemovalAndTrustKeepWorking() {
        assertThat(gated(new ApplicationFixture(1)).modelIs(SUSPENDED).actions())
                .containsExactly(new Suspend(STATEFUL_SET));
        assertThat(gated(new ApplicationFixture(1))
                        .send(removed(2, ApplicationStorage.KEEP))
                        .actions())
                .contains(new Delete(STATEFUL_SET));
        assertThat(gated(new ApplicationFixture(1))
                        .deleted(SECRET)
                        .want("\"trust\": true")
                        .actions())
                .containsExactly(new Put(TRUST));
        assertThat(gated(new ApplicationFixture(1, "\"trust\": true"))
                        .want("\"trust\": false")
                        .actions())
                .containsExactly(new Delete(TRUST));
    }

    @Test
    void theNamesOfGuardRailsAreReserved() {
        for (String kind : List.of("NetworkPolicy", "ResourceQuota", "LimitRange")) {
            String apiVersion = kind.equals("NetworkPolicy") ? "networking.k8s.io/v1" : "v1";
            var app = running(object(apiVersion, kind, "own", "'spec': {}"));
            app.policy = new OperatorPolicy(List.of(), List.of(), "cluster-admin", Set.of(kind));
            assertThat(app.report().status()).isEqualTo(Status.ACTIVE);

            change(app, object(apiVersion, kind, "steward-own", "'spec': {}"));
            assertThat(app.condition().reason()).as(kind).isEqualTo(Reason.NAME_RESERVED);
        }
    }

    @Test
    void anObjectOfTheModelItselfIsNamedAsSuch() {
        var app = running(SETTINGS)
                .edit(ResourceType.CONFIG_MAP.ref("settings"), StewardLabels.of(MODEL), "metadata", "labels");

        assertThat(app.report().reason()).isEqualTo("NameTaken");
        assertThat(app.report().message()).contains("the model's own");
    }

    @Test
    void aDroppedSecretThatTheModelWaitsForIsPrunedWhileTheChangeWaits() {
        var app = gated(running(deployment("web", "web:1", ""), object("v1", "Secret", "db", "'type': 'Opaque'")));
        var rails =
                new GuardRails(null, null, null, null, null, List.of(new ModelSecret("db", List.of("password"), null)));
        app.model =
                app.model.with(new ModelCreated(MODEL, 2, new ModelName("shop"), false, null, null, null, rails), true);

        change(app, deployment("web", "web:2", ""));

        assertThat(app.actions()).containsExactly(new Delete(ResourceType.SECRET.ref("db")));
    }

    @Test
    void anApplicationInAnUnknownClusterWaits() {
        var app = new ApplicationFixture(1, "\"trust\": true").want("\"trust\": false");
        app.model = DesiredModel.UNKNOWN.with(
                new ModelCreated(
                        MODEL, 1, new ModelName("shop"), false, null, null, new ClusterName("east"), GuardRails.NONE),
                true);

        assertThat(app.report().reason()).isEqualTo("ClusterUnknown");
        assertThat(app.report().message()).contains("east");
    }

    private static ApplicationFixture gated(ApplicationFixture app) {
        app.awaitedGuardRails = "the quota is missing";
        return app;
    }
}
