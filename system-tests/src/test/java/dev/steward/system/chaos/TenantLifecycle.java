package dev.steward.system.chaos;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.spec.ModelSecret;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.system.support.SampleApplicationSpecs;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The ways in which a model of the chaos run is stopped and brought back. Each model has guard rails and a volume. */
enum TenantLifecycle {
    RESTORED_TOO_LATE,
    DESTROYED_AFTER_ITS_RETIREMENT,
    RETIRED_AND_RESTORED,
    SUSPENDED_AND_RESUMED,
    PAUSED_AND_RESUMED,
    LEFT_RETIRED,
    LEFT_PAUSED;

    static final String GENERATED_SECRET = "tokens";
    static final GuardRails GUARD_RAILS = new GuardRails(
            Map.of("tier", "gold"),
            Map.of(),
            Map.of("pods", "10"),
            Map.of(),
            null,
            List.of(new ModelSecret(GENERATED_SECRET, List.of("token"), null)));

    private static final ApplicationName DB = new ApplicationName("db");
    private static final Duration SHORT = Duration.ofSeconds(5);
    private static final Duration LONG = Duration.ofDays(30);

    String modelName(int round) {
        return "chaos-" + name().toLowerCase(Locale.ROOT).replace('_', '-') + "-" + round;
    }

    /** Returns the model's turns. A retirement counts from the turn in which it is sent. */
    Stream<Supplier<Event>> turns(int round) {
        var model = new ModelUuid(UUID.randomUUID().toString());
        Supplier<Event> created =
                () -> new ModelCreated(model, 1, new ModelName(modelName(round)), false, null, null, null, GUARD_RAILS);
        Supplier<Event> deployed = () -> new ApplicationDesired(
                model, DB, 2, 1, Json.read(SampleApplicationSpecs.WITH_STORAGE, Specification.class));
        Supplier<Event> scaled = () -> new ApplicationScaled(model, DB, 4, 2);
        Supplier<Event> running = state(model, 5, ModelRunState.RUNNING);
        Supplier<Event> restored = () -> new ModelRestored(model, 5);
        List<Supplier<Event>> rest = switch (this) {
            case RESTORED_TOO_LATE ->
                List.of(
                        retired(model, Duration.ZERO),
                        TenantLifecycle::idle,
                        TenantLifecycle::idle,
                        TenantLifecycle::idle,
                        TenantLifecycle::idle,
                        TenantLifecycle::idle,
                        TenantLifecycle::idle,
                        TenantLifecycle::idle,
                        restored);
            case DESTROYED_AFTER_ITS_RETIREMENT ->
                List.of(TenantLifecycle::idle, TenantLifecycle::idle, retired(model, SHORT));
            case RETIRED_AND_RESTORED ->
                List.of(
                        TenantLifecycle::idle,
                        TenantLifecycle::idle,
                        retired(model, LONG),
                        TenantLifecycle::idle,
                        TenantLifecycle::idle,
                        TenantLifecycle::idle,
                        restored);
            case SUSPENDED_AND_RESUMED ->
                List.of(
                        TenantLifecycle::idle,
                        TenantLifecycle::idle,
                        state(model, 3, ModelRunState.SUSPENDED),
                        TenantLifecycle::idle,
                        TenantLifecycle::idle,
                        scaled,
                        running);
            case PAUSED_AND_RESUMED ->
                List.of(
                        TenantLifecycle::idle,
                        TenantLifecycle::idle,
                        state(model, 3, ModelRunState.PAUSED),
                        TenantLifecycle::idle,
                        scaled,
                        TenantLifecycle::idle,
                        running);
            case LEFT_RETIRED ->
                List.of(TenantLifecycle::idle, TenantLifecycle::idle, TenantLifecycle::idle, retired(model, LONG));
            case LEFT_PAUSED ->
                List.of(
                        TenantLifecycle::idle,
                        TenantLifecycle::idle,
                        state(model, 3, ModelRunState.PAUSED),
                        TenantLifecycle::idle,
                        TenantLifecycle::idle,
                        scaled);
        };
        return Stream.concat(Stream.of(created, deployed), rest.stream());
    }

    /** A turn in which the model sends nothing, so that the services can act on the last event. */
    private static Event idle() {
        return null;
    }

    private static Supplier<Event> state(ModelUuid model, long version, ModelRunState state) {
        return () -> new ModelStateChanged(model, version, state);
    }

    private static Supplier<Event> retired(ModelUuid model, Duration time) {
        return () -> new ModelDying(
                model,
                3,
                false,
                null,
                ModelStorage.DESTROY,
                null,
                Instant.now().plus(time).truncatedTo(ChronoUnit.MILLIS));
    }
}
