package dev.steward.provisioner.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.ApplicationStorage;
import org.junit.jupiter.api.Test;

class EvidenceTest {
    private final Scene scene = new Scene(1);

    @Test
    void aFirstDeploymentBeginsFromTheCacheAndMakesEverythingAfterASpotCheck() {
        scene.emptied().at(Stage.ABSENT);
        assertThat(needed(null)).isEqualTo(Evidence.CACHE);

        assertThat(((Decision.Act) scene.next()).actions()).hasSize(7).endsWith(new Action.Put(Part.STATEFUL_SET));
        assertThat(needed(null)).isEqualTo(Evidence.SPOT_CHECK);
    }

    @Test
    void aNamesakeTakesTheBeginningBackAndNoCreateIsTriedAgain() {
        scene.emptied().part(Part.STATEFUL_SET, Presence.FOREIGN);
        ApplicationStatus blocked = scene.report();

        assertThat(blocked.reason()).isEqualTo("NameTaken");
        assertThat(scene.progress.stage()).isEqualTo(Stage.ABSENT);
        scene.emptied();
        assertThat(needed(blocked)).isEqualTo(Evidence.EVERYTHING);
    }

    @Test
    void aRepairAndADeleteRestOnTheServer() {
        ApplicationStatus active = scene.report();
        scene.part(Part.SERVICE, Presence.MISSING);
        assertThat(needed(active)).isEqualTo(Evidence.EVERYTHING);

        scene.send(Given.removed(9, ApplicationStorage.KEEP)).next();
        assertThat(needed(active)).isEqualTo(Evidence.EVERYTHING);
    }

    @Test
    void theClaimsToEraseAreNeverTakenFromTheCache() {
        scene.claim(0, false).send(Given.removed(9, ApplicationStorage.DESTROY));

        assertThat(needed(null)).isEqualTo(Evidence.EVERYTHING);
    }

    @Test
    void aCacheWithoutTheNamespaceIsWorthNothing() {
        scene.namespace = Presence.MISSING;

        assertThat(needed(scene.report())).isEqualTo(Evidence.EVERYTHING);
    }

    private Evidence needed(ApplicationStatus last) {
        return Evidence.neededFor(scene.decide(), scene.request(), new Memory(scene.progress, last), scene.seen());
    }
}
