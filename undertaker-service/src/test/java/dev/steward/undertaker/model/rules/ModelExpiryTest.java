package dev.steward.undertaker.model.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModelExpiryTest {
    private static final ModelUuid MODEL = ModelLifecycleFixture.MODEL;
    private static final ModelResourcesChanged OFFER =
            new ModelResourcesChanged(MODEL, 5, List.of(new Resource("offer", "db")));
    private static final ModelCreated CREATED = new ModelCreated(MODEL, 1, new ModelName("shop"), false, null, null);
    private static final ModelDying DYING = new ModelDying(MODEL, 1, false, null, ModelStorage.DESTROY, null);

    @Test
    void aKnownModelKeepsItsResources() {
        LatestModelEvents model = LatestModelEvents.UNKNOWN.with(OFFER).with(CREATED);

        assertThat(model.withoutExpired()).isEqualTo(model);
    }

    @Test
    void resourcesThatExpiredHoldUpADestroyByNameUntilTheyAreSentAgain() {
        LatestModelEvents expired = Json.read(
                Json.write(LatestModelEvents.UNKNOWN.with(OFFER).with(DYING).withoutExpired()),
                LatestModelEvents.class);

        assertThat(Json.write(expired)).doesNotContain("offer");
        assertThat(expired.with(OFFER)).isEqualTo(expired);
        assertThat(blockers(expired.with(CREATED)))
                .singleElement()
                .matches(it -> it.reason().contains("version 5 expired"));
        assertThat(blockers(expired.with(CREATED).with(new ModelResourcesChanged(MODEL, 6, List.of()))))
                .isEmpty();
    }

    private static List<ModelDestroyBlocker> blockers(LatestModelEvents model) {
        return new ModelEmptinessCheck(new ModelLifecyclePlanningContext(
                        model,
                        ModelLifecycleState.INITIAL,
                        List.of(),
                        new UndertakerSettings(false, Duration.ZERO),
                        ModelLifecycleFixture.START))
                .blockers();
    }
}
