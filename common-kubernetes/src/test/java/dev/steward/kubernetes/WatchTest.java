package dev.steward.kubernetes;

import static org.awaitility.Awaitility.await;

import dev.steward.events.value.ModelUuid;
import io.fabric8.kubernetes.api.model.Service;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class WatchTest extends InOwnNamespace {
    @Test
    void aWatchTellsOfOurObjectsComingAndGoing() {
        var seen = new LinkedBlockingQueue<Optional<ModelUuid>>();
        writer.create(service(80));
        try (Mirror mirror = kubernetes.mirror(List.of(Selection.managed(Service.class)), Duration.ofHours(1))) {
            mirror.start(object -> seen.add(Labels.model(object)), () -> {}, _ -> {});
            await().until(() -> seen.remove(Optional.of(model)));

            writer.delete(live(Service.class));

            await().until(() -> seen.contains(Optional.of(model)));
        }
    }
}
