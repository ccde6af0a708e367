package dev.steward.undertaker.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelStorage;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CacheTest {
    private final Rounds rounds = Rounds.ordinary();

    @Test
    void aCacheWithoutTheNamespaceCountsOnlyUntilSomeoneHasSeenIt() {
        assertThat(rounds.life().decideHomeless()).as("the provisioner has").isEmpty();

        rounds.send(next -> workloads(next, ModelWorkloads.Namespace.PENDING));
        assertThat(rounds.life().decideHomeless().orElseThrow().verdict().reason())
                .isEqualTo("NoNamespace");

        rounds.report();
        assertThat(rounds.life().decideHomeless()).as("the undertaker has").isEmpty();
    }

    @Test
    void aDrainIsLookedIntoOnlyWhenItHasNotMovedOn() {
        rounds.send(next -> workloads(next, ModelWorkloads.Namespace.READY, "db", "web"))
                .destroy(ModelStorage.RELEASE)
                .report();
        assertThat(rounds.life().decideDraining()).isEmpty();

        rounds.running("db");
        assertThat(rounds.life().decideDraining().orElseThrow().verdict().obstacles())
                .map(Obstacle::name)
                .contains("db")
                .doesNotContain("web");

        assertThat(rounds.drained().life().decideDraining()).isEmpty();
    }

    @Test
    void onlyADeleteThatCouldCostDataAndARemovalNeedFreshVolumes() {
        rounds.destroy(ModelStorage.RELEASE);

        assertThat(needsFreshVolumes(Seen.active().data(Sighting.Fate.ERASED))).isFalse();
        assertThat(needsFreshVolumes(Seen.terminating().data(Sighting.Fate.RETAINED)))
                .isFalse();
        assertThat(needsFreshVolumes(
                        Seen.active().fence(Sighting.Fence.ENFORCED).claim("data", false)))
                .isTrue();
        assertThat(needsFreshVolumes(
                        Seen.active().fence(Sighting.Fence.ENFORCED).data(Sighting.Fate.RETAINED)))
                .isTrue();
        assertThat(needsFreshVolumes(Seen.gone().volume(Sighting.Fate.RETAINED)))
                .isTrue();
    }

    private boolean needsFreshVolumes(Seen seen) {
        rounds.seeing(seen).report();
        return rounds.once().needsFreshVolumes();
    }

    private static ModelWorkloads workloads(long sequence, ModelWorkloads.Namespace state, String... applications) {
        return new ModelWorkloads(
                sequence,
                Rounds.MODEL,
                state,
                "",
                Stream.of(applications).map(ApplicationName::new).toList(),
                List.of(),
                false,
                0,
                null);
    }
}
