package dev.steward.system.chaos;

import static org.awaitility.Awaitility.await;

import dev.steward.client.EventSender;
import dev.steward.client.KafkaConnection;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.Controller;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.SampleApplicationSpecs;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes a few models at a time through their lives, at a steady rate and without waiting for any report. */
final class ChaosLoadGenerator implements AutoCloseable {
    /** The name of the first model, which is never destroyed. */
    static final String SURVIVOR = "chaos-1";

    private static final Duration PACE = Duration.ofMillis(500);
    private static final int MODELS_AT_ONCE = 4;
    /** After QUIESCE, a model sends no event for this many turns, so that the lock has time to be confirmed. */
    private static final int LOCKED_TURNS = 4;

    private static final ApplicationName DB = new ApplicationName("db");
    private static final ApplicationName WEB = new ApplicationName("web");

    private final EventSender sender;
    private final Random random;
    private final StandInController home = StandInController.start();
    private final StandInController target = StandInController.start();
    private final Deque<Deque<Supplier<Event>>> lifecycles = new ArrayDeque<>();
    private final Deque<Deque<Supplier<Event>>> tenants = new ArrayDeque<>();
    private final List<Event> sent = new ArrayList<>();
    private long version;
    private int models;
    private int rounds;

    ChaosLoadGenerator(String kafka, long seed) {
        sender = EventSender.open(KafkaConnection.to(kafka));
        random = new Random(seed);
    }

    void sendFor(Duration time) {
        long start = System.nanoTime();
        await().pollInterval(PACE).forever().until(() -> {
            while (lifecycles.size() < MODELS_AT_ONCE) {
                lifecycles.add(newLifecycle());
            }
            if (tenants.isEmpty()) {
                rounds++;
                Stream.of(TenantLifecycle.values())
                        .forEach(tenant -> tenants.add(
                                new ArrayDeque<>(tenant.turns(rounds).toList())));
            }
            sendNext(lifecycles);
            sendNext(tenants);
            return System.nanoTime() - start > time.toNanos();
        });
    }

    void finish() {
        while (!lifecycles.isEmpty()) {
            sendNext(lifecycles);
        }
        while (!tenants.isEmpty()) {
            sendNext(tenants);
        }
    }

    /** Returns all events that Kafka has acknowledged. */
    List<Event> sent() {
        return List.copyOf(sent);
    }

    /** Returns the first model that has had this life. */
    ModelCreated firstOf(TenantLifecycle tenant) {
        return sent.stream()
                .filter(ModelCreated.class::isInstance)
                .map(ModelCreated.class::cast)
                .filter(created -> created.name().value().equals(tenant.modelName(1)))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void close() {
        sender.close();
        home.close();
        target.close();
    }

    /** Takes the next model's turn. A turn that gives null sends nothing. */
    private void sendNext(Deque<Deque<Supplier<Event>>> queue) {
        Deque<Supplier<Event>> lifecycle = queue.remove();
        Optional.ofNullable(lifecycle.remove().get()).ifPresent(event -> {
            sender.send(event);
            sent.add(event);
        });
        if (!lifecycle.isEmpty()) {
            queue.add(lifecycle);
        }
    }

    private Deque<Supplier<Event>> newLifecycle() {
        var model = new ModelUuid(UUID.randomUUID().toString());
        int kind = models++ % 5;
        boolean usesForeignName = kind == 4;
        var events = new ArrayList<Event>();
        events.add(new ModelCreated(
                model,
                ++version,
                new ModelName(usesForeignName ? PasswordAndVolumeRecorder.FOREIGN_NAMESPACE : "chaos-" + models),
                false,
                home.details(),
                null,
                null,
                TenantLifecycle.GUARD_RAILS));
        events.add(new ApplicationDesired(
                model, DB, ++version, 2, Json.read(SampleApplicationSpecs.WITH_STORAGE, Specification.class)));
        events.add(new ApplicationDesired(
                model, WEB, ++version, 1, Json.read(SampleApplicationSpecs.WITH_STORAGE, Specification.class)));
        Controller peer = (random.nextBoolean() ? home : target).details();
        events.add(
                random.nextInt(4) == 0
                        ? new ExternalControllerRemoved(peer.uuid(), ++version)
                        : new ExternalControllerAdded(peer.uuid(), ++version, null, peer.addresses(), peer.caCert()));
        if (!usesForeignName) {
            var id = new MigrationId("move-" + models);
            events.add(new MigrationPhaseChanged(model, ++version, id, Phase.QUIESCE, target.details(), List.of()));
            events.addAll(Collections.nCopies(LOCKED_TURNS, null));
            events.add(new ApplicationScaled(model, DB, ++version, random.nextInt(4)));
            events.add(new ApplicationRemoved(
                    model,
                    WEB,
                    ++version,
                    random.nextBoolean() ? ApplicationStorage.KEEP : ApplicationStorage.DESTROY));
            for (Phase phase : random.nextBoolean() ? List.of(Phase.SUCCESS, Phase.DONE) : List.of(Phase.ABORT)) {
                events.add(new MigrationPhaseChanged(model, ++version, id, phase, target.details(), List.of()));
            }
        }
        if (kind > 0) {
            boolean force = kind >= 3;
            events.add(new ModelDying(
                    model,
                    ++version,
                    force,
                    force ? Duration.ofSeconds(2) : null,
                    kind % 2 == 1 ? ModelStorage.RELEASE : ModelStorage.DESTROY,
                    null));
        }
        return events.stream()
                .<Supplier<Event>>map(event -> () -> event)
                .collect(Collectors.toCollection(ArrayDeque::new));
    }
}
