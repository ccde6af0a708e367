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
    void whatIsOutsideTheNamespaceIsListedBeforeAndAfterADrainAndWhenForceMayEndIt() {
        rounds.send(next -> workloads(next, ModelWorkloads.Namespace.READY, "db"))
                .destroy(ModelStorage.RELEASE);
        assertThat(listsClusterScoped()).isTrue();

        rounds.report();
        assertThat(listsClusterScoped()).isFalse();

        rounds.force(10, ModelStorage.RELEASE).report();
        assertThat(listsClusterScoped()).isTrue();

        rounds.destroy(ModelStorage.RELEASE).report();
        assertThat(listsClusterScoped()).isFalse();

        rounds.drained();
        assertThat(listsClusterScoped()).isTrue();
    }

    private boolean listsClusterScoped() {
        return rounds.life().survey().listsClusterScoped(false);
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
                0);
    }
}
