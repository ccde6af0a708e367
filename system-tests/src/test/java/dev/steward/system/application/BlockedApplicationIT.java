package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static dev.steward.system.support.SampleManifests.configMap;
import static dev.steward.system.support.SampleManifests.object;
import static dev.steward.system.support.SampleManifests.objects;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Tests that trust is revoked, the config Secret follows the controller and claims are kept, whatever state an
 * application is in.
 */
class BlockedApplicationIT {
    static final String ACCOUNT = object("v1", "ServiceAccount", "tool", "");
    static final String ROLE = object(
            "rbac.authorization.k8s.io/v1",
            "Role",
            "reader",
            "rules: [{apiGroups: [''], resources: [secrets], verbs: [get]}]");
    static final String BINDING = object("rbac.authorization.k8s.io/v1", "RoleBinding", "reader", """
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
            subjects: [{kind: ServiceAccount, name: tool}]""");

    private static final String VALID = SampleApplicationSpecs.WITH_STORAGE;

    /**
     * An application that reports {@code reason} once it has the specification. A null reason means that it is
     * active.
     */
    private record State(String application, Reason reason, String specification) {}

    private static final List<State> STATES = List.of(
            new State("observed", null, adding("\"statusOnly\": true", VALID)),
            new State("old", Reason.CHARM_FORMAT, adding("\"charmFormat\": 1", VALID)),
            new State("fixed", Reason.STORAGE_FIXED, VALID.replace("\"data\"", "\"files\"")),
            new State("failing", Reason.UNIT_FAILING, VALID.replace("example:1", "registry.invalid/a:1")),
            new State(
                    "privileged",
                    Reason.PRIVILEGE_NOT_ALLOWED,
                    adding("\"podTemplate\": {\"spec\": {\"hostPID\": true}}", VALID)),
            new State("kind", Reason.KIND_NOT_ALLOWED, withObject(object("v1", "LimitRange", "limits", ""))),
            new State("taken", Reason.NAME_TAKEN, withObject(configMap("theirs", "2"))),
            new State(
                    "refused",
                    Reason.CLUSTER_REFUSED,
                    withObject(object("v1", "Service", "bad", "spec: {ports: [{port: 0}]}"))
                            .replace("example:1", "example:2")),
            new State(
                    "waiting",
                    Reason.SECRET_MISSING,
                    VALID.replace(
                            "\"image\"",
                            "\"envFromSecrets\": {\"A\": {\"secret\": \"absent\", \"key\": \"a\"}}, \"image\"")));

    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    @AutoClose
    private final StandInController next = StandInController.start();

    private final ModelDriver model = steward.newTrustedModel();
    private final ModelKubernetesObjectReader view = SharedSandbox.view(model);
    private final StableStatusWaiter stable = new StableStatusWaiter(steward, model);

    @BeforeEach
    void createModel() {
        model.create(null);
        model.await(ModelStatus.Status.AVAILABLE);
    }

    @RunsConcurrently
    void aBlockedApplicationStillFollowsItsControllerLosesTrustAndKeepsItsClaims() {
        ThirdPartyClusterActions.create(model, configMap("theirs", "1"));
        STATES.forEach(state -> model.deploy(state.application(), 1, trusted(VALID)));
        STATES.forEach(state -> model.await(state.application(), ACTIVE));
        List<String> claims = view.uids(PersistentVolumeClaim.class);
        STATES.forEach(state -> model.deploy(state.application(), null, trusted(state.specification())));
        assertThat(STATES).allMatch(state -> awaitState(state).trusted() && isAdministrator(state.application()));

        model.create(next.details());
        await().untilAsserted(
                        () -> assertThat(STATES).allMatch(state -> view.pointsAt(state.application(), next.details())));

        STATES.forEach(state -> model.deploy(state.application(), null, state.specification()));
        assertThat(STATES).noneMatch(state -> awaitState(state).trusted());
        await().untilAsserted(() -> assertThat(STATES).noneMatch(state -> isAdministrator(state.application())));

        view.all(StatefulSet.class)
                .forEach(set -> ThirdPartyClusterActions.patch(
                        set, "{\"spec\": {\"persistentVolumeClaimRetentionPolicy\": {\"whenDeleted\": \"Delete\"}}}"));
        STATES.forEach(state -> model.remove(state.application(), ApplicationStorage.KEEP));
        assertThat(STATES)
                .allSatisfy(state -> assertThat(
                                model.await(state.application(), REMOVED).retainedVolumes())
                        .hasSize(1));
        stable.awaitReport(
                "observed", "its claim", report -> report.retainedVolumes().size() == 1);
        assertThat(view.names(Pod.class)).isEmpty();
        assertThat(view.uids(PersistentVolumeClaim.class)).isEqualTo(claims);
    }

    @RunsConcurrently
    void aMigrationAndARemovalReachWhatStewardMadeBeforeStatusOnly() {
        model.deploy("db", 1, trusted(SampleApplicationSpecs.PLAIN));
        model.await("db", ACTIVE);
        model.deploy("db", null, "{\"statusOnly\": true, \"trust\": true}");
        model.await("db", ACTIVE);

        model.enterPhase("1", Phase.SUCCESS, next.details());
        await().until(() -> view.pointsAt("db", next.details()));
        model.awaitMigration("an outcome", report -> report.outcome() != MigrationStatus.Outcome.PENDING);
        model.enterPhase("1", Phase.DONE, next.details());
        assertThat(isAdministrator("db")).isTrue();

        model.remove("db", ApplicationStorage.KEEP);
        assertThat(stable.awaitStatus("db", REMOVED).trusted()).isFalse();
        assertThat(isAdministrator("db")).isFalse();
        assertThat(view.names(Pod.class)).isEmpty();
    }

    @RunsConcurrently
    void unitsThatAreTearingDownFollowTheControllerAndLoseTrustWithTheNextSpecification() {
        String slow = SampleApplicationSpecs.with("\"unitTeardown\": {\"timeout\": \"1h\"}");
        model.deploy("db", 1, trusted(slow));
        model.await("db", ACTIVE);
        model.remove("db", ApplicationStorage.KEEP);
        model.awaitReason("db", Reason.UNITS_DYING);

        model.create(next.details());
        await().until(() -> view.pointsAt("db", next.details()));
        assertThat(isAdministrator("db")).isTrue();

        model.deploy("db", 1, slow);
        assertThat(stable.awaitReason("db", Reason.UNITS_DYING).trusted()).isFalse();
        assertThat(isAdministrator("db")).isFalse();
    }

    @RunsConcurrently
    void aSecretThatCannotBeRepointedHoldsUpNeitherARevocationNorARemoval() {
        model.deploy("db", 1, trusted(SampleApplicationSpecs.PLAIN));
        model.await("db", ACTIVE);
        ThirdPartyClusterActions.patch(view.one(Secret.class, "db-application-config"), "{\"immutable\": true}");
        model.create(next.details());
        model.awaitReason("db", Reason.FIELD_IMMUTABLE);

        model.deploy("db", null, SampleApplicationSpecs.PLAIN);
        await().until(() -> !isAdministrator("db"));

        model.remove("db", ApplicationStorage.KEEP);
        model.await("db", REMOVED);
    }

    @RunsConcurrently
    void aStatedBindingGoesWhenItIsDroppedAlsoIfTheRestOfTheChangeIsHeldBack() {
        model.deploy("tool", null, objects(ACCOUNT, ROLE, BINDING));
        model.await("tool", ACTIVE);
        await().until(() ->
                ThirdPartyClusterActions.isAllowed(SharedSandbox.kubernetes(), model, "tool", "get secrets"));

        model.deploy("tool", null, objects(ACCOUNT, object("v1", "LimitRange", "limits", "")));

        stable.awaitReason("tool", Reason.KIND_NOT_ALLOWED);
        assertThat(ThirdPartyClusterActions.isAllowed(SharedSandbox.kubernetes(), model, "tool", "get secrets"))
                .isFalse();
    }

    @RunsConcurrently
    void aDestroyTakesTheTrustOfAnApplicationThatIsOnlyObserved() {
        model.deploy("db", 1, trusted(SampleApplicationSpecs.PLAIN));
        model.await("db", ACTIVE);
        model.deploy("db", null, "{\"statusOnly\": true, \"trust\": true}");
        model.await("db", ACTIVE);

        model.destroy(ModelStorage.DESTROY);

        assertThat(model.await(ModelStatus.Status.REMOVED).leftovers()).isEmpty();
        assertThat(isAdministrator("db")).isFalse();
    }

    private ApplicationStatus awaitState(State state) {
        return model.awaitApplication(
                state.application(),
                "its state",
                report -> state.reason() == null
                        ? report.status() == ACTIVE
                        : state.reason().matches(report.reason()));
    }

    private boolean isAdministrator(String application) {
        return ThirdPartyClusterActions.isAllowed(SharedSandbox.kubernetes(), model, application, "get secrets");
    }

    private static String trusted(String specification) {
        return adding("\"trust\": true", specification);
    }

    private static String withObject(String manifest) {
        String json = objects(manifest);
        return adding(json.substring(1, json.length() - 1), VALID);
    }

    private static String adding(String fields, String specification) {
        return "{" + fields + ", " + specification.substring(1);
    }
}
