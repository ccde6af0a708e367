package dev.steward.provisioner.application.rules;

import static dev.steward.events.value.ApplicationStorage.KEEP;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.after;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.desired;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.removed;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.scaled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.InvalidEventException;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LatestApplicationEventsTest {
    @Property(seed = "1", tries = 300)
    void theOrderAndRepeatsOfEventsDoNotMatter(@ForAll long seed) {
        var random = new Random(seed);
        var events = new ArrayList<ApplicationEvent>();
        for (int version = 1; version <= 6; version++) {
            Stream.of(
                            desired(version, random.nextBoolean() ? null : 10 + version),
                            scaled(version, 20 + version),
                            removed(version, KEEP),
                            SampleApplicationEvents.dead(random.nextInt(3), version, null))
                    .filter(event -> random.nextInt(3) == 0)
                    .forEach(events::add);
        }
        LatestApplicationEvents inOrder = after(events.toArray(ApplicationEvent[]::new));
        events.addAll(List.copyOf(events));
        Collections.shuffle(events, random);

        assertThat(after(events.toArray(ApplicationEvent[]::new))).isEqualTo(inOrder);
        assertThat(Json.read(Json.write(inOrder), LatestApplicationEvents.class))
                .isEqualTo(inOrder);
    }

    @Test
    void aSpecificationWithoutAScaleKeepsTheLastOneGiven() {
        assertThat(after(desired(1, null)).statedScale()).isNull();
        assertThat(after(desired(1, 3), desired(2, null)).statedScale().scale()).isEqualTo(3);
        assertThat(after(desired(1, 3), scaled(2, 0), desired(3, null))
                        .statedScale()
                        .scale())
                .isZero();
    }

    @Test
    void aRemovalResetsEarlierScales() {
        assertThat(after(desired(1, 3), scaled(2, 5), removed(3, KEEP), desired(4, null))
                        .statedScale())
                .isNull();
    }

    @Test
    void onEqualVersionsRemovedBeatsScaledBeatsDesired() {
        assertThat(after(desired(1, 3), scaled(1, 5)).statedScale().scale()).isEqualTo(5);
        assertThat(after(desired(1, 3), removed(1, KEEP)).specification()).isNull();
        assertThat(after(scaled(1, 5), removed(1, KEEP), desired(2, null)).statedScale())
                .isNull();
    }

    @Test
    void scalingDoesNotBringARemovedApplicationBack() {
        assertThat(after(desired(1, 3), removed(2, KEEP), scaled(3, 2)).currentRemoval())
                .isNotNull();
    }

    @Test
    void aRepeatedVersionWithDifferentDataIsRefused() {
        assertThatThrownBy(() -> after(scaled(1, 2), scaled(1, 3))).isInstanceOf(InvalidEventException.class);
    }
}
