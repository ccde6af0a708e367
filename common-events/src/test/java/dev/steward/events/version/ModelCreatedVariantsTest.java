package dev.steward.events.version;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.SampleEventPayloads;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.value.ClusterName;
import dev.steward.events.value.ModelName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ModelCreatedVariantsTest {
    @Test
    void theSameEventsGiveTheSameDefinitionsInAnyOrder() {
        var random = new Random(1);
        for (int round = 0; round < 300; round++) {
            var events = new ArrayList<ModelCreated>();
            for (int i = 0; i < 6; i++) {
                events.add(created(1 + random.nextInt(4), "name-" + random.nextInt(3), random.nextBoolean()));
            }
            ModelCreatedVariants first = of(events);
            Collections.shuffle(events, random);

            assertThat(of(events)).isEqualTo(first);
            assertThat(first.variants().getFirst().since())
                    .isEqualTo(events.stream()
                            .mapToLong(ModelCreated::version)
                            .min()
                            .orElseThrow());
        }
    }

    @Test
    void theLowestVersionFixesTheFieldsAndTheHighestThatAgreesWins() {
        var all = of(List.of(
                created(4, "other", false),
                created(3, "shop", false),
                created(2, "shop", true),
                created(1, "shop", false)));

        assertThat(all.inEffect(null)).isEqualTo(created(3, "shop", false));
    }

    @Test
    void onEqualVersionsAModelIsASystemModel() {
        assertThat(of(List.of(created(1, "shop", false), created(1, "shop", true)))
                        .inEffect(null)
                        .isSystem())
                .isTrue();
    }

    @Test
    void theNameOfTheExistingNamespaceWinsOverALowerVersion() {
        var all = of(List.of(created(5, "shop", false), created(1, "other", true)));

        assertThat(all.inEffect(new ModelName("shop"))).isEqualTo(created(5, "shop", false));
        assertThat(all.inEffect(new ModelName("unheard")).name()).hasToString("unheard");
    }

    @Test
    void theClusterIsFixedAndALateLowerVersionDoesNotMoveAModelThatHasItsNamespace() {
        ModelCreated here = created(5, "shop", false);
        var elsewhere = new ModelCreated(
                here.modelUuid(), 1, here.name(), false, null, null, new ClusterName("eu"), GuardRails.NONE);
        var all = of(List.of(here, elsewhere));

        assertThat(here.conflictingFixedField(elsewhere)).contains("cluster");
        assertThat(all.inEffect(null)).isEqualTo(elsewhere);
        assertThat(all.inEffect(here.name())).isEqualTo(here);
    }

    @Test
    void whatAnEarlierReleaseStoredKeepsItsPrecedenceAndAReplayChangesNothing() {
        var stored = ModelCreatedVariants.ofStored(null, created(5, "shop", false));

        assertThat(stored.with(created(1, "shop", false))).isEqualTo(stored);
        assertThat(stored.with(created(3, "shop", true)).inEffect(null)).isEqualTo(created(5, "shop", false));
    }

    @Test
    void atMostEightVariantsAreKept() {
        var all = of(IntStream.rangeClosed(1, 100)
                .mapToObj(i -> created(i, "name-" + i, false))
                .toList());

        assertThat(all.names()).hasSize(8).startsWith(new ModelName("name-1"));
    }

    private static ModelCreatedVariants of(List<ModelCreated> events) {
        ModelCreatedVariants all = ModelCreatedVariants.NONE;
        for (ModelCreated event : events) {
            all = Json.read(Json.write(all.with(event)), ModelCreatedVariants.class);
        }
        return all;
    }

    private static ModelCreated created(long version, String name, boolean isSystem) {
        return new ModelCreated(SampleEventPayloads.MODEL, version, new ModelName(name), isSystem, null, null);
    }
}
