package dev.steward.undertaker.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExpiryTest {
    private static final ModelUuid MODEL = Rounds.MODEL;
    private static final ModelResourcesChanged OFFER =
            new ModelResourcesChanged(MODEL, 5, List.of(new Resource("offer", "db")));
    private static final ModelCreated CREATED = new ModelCreated(MODEL, 1, new ModelName("shop"), false, null, null);
    private static final ModelDying DYING = new ModelDying(MODEL, 1, false, null, ModelStorage.DESTROY, null);

    @Test
    void aKnownModelKeepsItsResources() {
        Model model = Model.UNKNOWN.with(OFFER).with(CREATED);

        assertThat(model.expiring()).isEqualTo(model);
    }

    @Test
    void resourcesThatExpiredHoldUpADestroyByNameUntilTheyAreSentAgain() {
        Model expired =
                Json.read(Json.write(Model.UNKNOWN.with(OFFER).with(DYING).expiring()), Model.class);

        assertThat(Json.write(expired)).doesNotContain("offer");
        assertThat(expired.with(OFFER)).isEqualTo(expired);
        assertThat(obstacles(expired.with(CREATED)))
                .singleElement()
                .matches(it -> it.reason().contains("version 5 expired"));
        assertThat(obstacles(expired.with(CREATED).with(new ModelResourcesChanged(MODEL, 6, List.of()))))
                .isEmpty();
    }

    private static List<Obstacle> obstacles(Model model) {
        return new Emptiness(new Life(model, Progress.NONE, List.of(), false, Rounds.START)).obstacles();
    }
}
