package dev.steward.undertaker.model.rules;

import static dev.steward.undertaker.model.rules.ModelLifecycleFixture.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.steward.events.codec.Json;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.ModelStatus.Status;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Rows that earlier releases stored must load, and their destroys must carry on. */
class StoredModelLifecycleJsonTest {
    /** The first release had no {@code definitions}. */
    private static final String FIRST_RELEASE_WANTED = """
            {"created":{"modelUuid":"UUID","version":1,"name":"shop","isSystem":false},
             "dying":{"modelUuid":"UUID","version":4,"force":true,"timeout":"PT1M","storage":"release"},
             "workloads":{"sequence":2,"modelUuid":"UUID","namespace":"ready","message":"","applications":["db"],
                          "drained":false,"obeyedEpoch":0},
             "expired":0}""";

    /** The first release had neither {@code home} nor {@code attempt}. */
    private static final String FIRST_RELEASE_PROGRESS = """
            {"stage":"DESTROYING",
             "accepted":{"modelUuid":"UUID","version":4,"force":true,"timeout":"PT1M","storage":"release"},
             "countdown":{"timeout":"PT1M","emptyBy":"2026-01-01T00:01:00Z","deadline":"2026-01-01T00:02:00Z"},
             "obeyedEpoch":0,"claims":["uid-data"],
             "remains":{"active":true,"going":[{"kind":"Namespace","name":"shop"},{"kind":"Pod","name":"db-0"},
                                               {"kind":"PersistentVolume","name":"pv"}],"staying":[]},
             "blockers":[{"kind":"Pod","name":"db-0","reason":"is held by the finalizer example.com/hold",
                          "since":"2026-01-01T00:00:06Z"},
                         {"kind":"Application","name":"db","reason":"is still there","since":"2026-01-01T00:00:00Z"}],
             "housed":true}""";

    private static final String WANTED = """
            {"created":{"modelUuid":"UUID","version":1,"name":"shop","isSystem":false},
             "dying":{"modelUuid":"UUID","version":4,"force":true,"timeout":"PT1M","storage":"destroy"},
             "lock":{"sequence":5,"modelUuid":"UUID","epoch":5,"locked":true},
             "workloads":{"sequence":2,"modelUuid":"UUID","namespace":"ready","message":"","applications":[],"agentless":[],
                          "drained":true,"obeyedEpoch":0},
             "expired":0,
             "definitions":{"variants":[{"since":1,"latest":{"modelUuid":"UUID","version":1,"name":"shop","isSystem":false}}]}}""";

    /** The namespace's delete was accepted at second 0, and a lock paused the deadline at second 10. */
    private static final String PROGRESS_WITHOUT_DRAIN = """
            {"stage":"DESTROYING",
             "accepted":{"modelUuid":"UUID","version":4,"force":true,"timeout":"PT1M","storage":"destroy"},
             "countdown":{"timeout":"PT1M","emptyBy":"2026-01-01T00:00:00Z","deadline":"2026-01-01T00:01:00Z",
                          "pausedAt":"2026-01-01T00:00:10Z"},
             "obeyedEpoch":5,"claims":["uid-data"],
             "remains":{"active":true,"going":[{"kind":"Namespace","name":"shop"}],
                        "staying":[{"kind":"PersistentVolume","name":"pv"}]},
             "blockers":[{"kind":"Namespace","name":"shop","reason":"is still there","since":"2026-01-01T00:00:00Z"}],
             "housed":true,"home":"shop",
             "attempt":{"since":"2026-01-01T00:00:00Z",
                        "writes":"078ef3053b5c22b2d94ccae1f3369512f6abc969436b086b15d7b91d920ab211"}}""";

    private static final String FIRST_RELEASE_REMOVED = """
            {"stage":"REMOVED",
             "accepted":{"modelUuid":"UUID","version":4,"force":true,"timeout":"PT1M","storage":"release"},
             "countdown":{"timeout":"PT1M","emptyBy":"2026-01-01T00:01:00Z","deadline":"2026-01-01T00:02:00Z"},
             "obeyedEpoch":0,"claims":["uid-data"],
             "remains":{"active":false,"going":[],"staying":[{"kind":"PersistentVolume","name":"pv"}]},
             "blockers":[],"housed":true}""";

    @Test
    void aDestroyOfTheFirstReleaseKeepsItsDeadlineItsBlockersAndItsVolumes() {
        ModelLifecycleFixture model =
                load(FIRST_RELEASE_WANTED, FIRST_RELEASE_PROGRESS).at(40);

        ClusterReadRequest request = model.nextRead().request();
        assertThat(request.claims()).containsExactly("uid-data");
        assertThat(request.volumes()).containsExactly("pv");
        assertThat(request.search()).as("it has waited for db for 40 s").isEqualTo(ClusterReadRequest.Search.ALL_KINDS);

        ModelStatus report = model.clusterUnreachable().report();
        assertThat(report.deadline()).isEqualTo(START.plusSeconds(120));
        assertThat(report.blockers())
                .extracting(Blocker::name, Blocker::since)
                .contains(tuple("db-0", START.plusSeconds(6)), tuple("db", START));

        model.at(60).observing(ObservedModelBuilder.active().boundClaim(ObservedModel.ReclaimOutcome.DELETED));
        assertThat(model.writes()).containsExactly(new ModelCleanupAction.Retain("pv"));
        assertThat(model.at(120).report().status()).isEqualTo(Status.REMOVED);
    }

    @Test
    void aRemovedModelOfTheFirstReleaseKeepsItsLeftovers() {
        ModelLifecycleFixture model = load(FIRST_RELEASE_WANTED, FIRST_RELEASE_REMOVED)
                .at(200)
                .drained()
                .clusterUnreachable();

        assertThat(model.leftovers()).containsExactly("pv");
        assertThat(model.report().status()).isEqualTo(Status.REMOVED);
        assertThat(model.report().reason()).isNull();
    }

    @Test
    void aPausedDeadlineResumesWithTheTimeThatWasLeft() {
        ModelLifecycleFixture model = load(WANTED, PROGRESS_WITHOUT_DRAIN).at(100);

        assertThat(model.writes()).isEmpty();
        assertThat(model.locked(false).report().deadline()).isEqualTo(START.plusSeconds(150));
        assertThat(model.writes()).containsExactly(new ModelCleanupAction.DeleteNamespace());
    }

    @Test
    void aStoredDigestStillRecognisesAWriteThatHadNoEffect() {
        ModelLifecycleState state = load(WANTED, PROGRESS_WITHOUT_DRAIN).state();
        var again = new ModelLifecyclePlan.Write(
                state,
                ModelCondition.settled(Status.DESTROYING),
                List.of(new ModelCleanupAction.DeleteNamespace()),
                null);

        assertThat(ReconcileRetryState.track(again, START).failure()).isNotNull();
    }

    @Test
    void everyFieldIsWrittenBackUnderItsStoredName() {
        ModelLifecycleFixture model = load(WANTED, PROGRESS_WITHOUT_DRAIN);
        Map<?, ?> written = Json.read(Json.write(model.state()), Map.class);

        assertThat(written.remove("drain")).isEqualTo(Map.of("applications", 0));
        assertThat(written).isEqualTo(Json.read(withUuid(PROGRESS_WITHOUT_DRAIN), Map.class));
        assertThat(Json.read(Json.write(model.events()), Object.class))
                .isEqualTo(Json.read(withUuid(WANTED), Object.class));
    }

    private static ModelLifecycleFixture load(String wanted, String progress) {
        return ModelLifecycleFixture.ordinary().loading(withUuid(wanted), withUuid(progress));
    }

    private static String withUuid(String json) {
        return json.replace("UUID", ModelLifecycleFixture.MODEL.value());
    }
}
