package dev.steward.simulation;

import static java.util.Comparator.comparingLong;

import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationEvent;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelRunState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The events that Kafka has acknowledged, and what they ask for, as worked out here from the contract. */
final class SentEvents {
    private final List<Event> events = new ArrayList<>();
    private final Map<Event, Instant> times = new HashMap<>();

    void add(Event event, Instant time) {
        events.add(event);
        times.putIfAbsent(event, time);
    }

    List<Event> all() {
        return events;
    }

    Instant timeOf(Event event) {
        return times.get(event);
    }

    long nextVersion() {
        return events.stream().mapToLong(Event::version).max().orElse(0) + 1;
    }

    <E extends Event> Stream<E> of(Class<E> type, String key) {
        return events.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .filter(event -> event.key().equals(key));
    }

    <E extends Event> Optional<E> highest(Class<E> type, String key) {
        return highest(type, key, _ -> true);
    }

    <E extends Event> Optional<E> highest(Class<E> type, String key, Predicate<E> test) {
        return of(type, key).filter(test).max(comparingLong(Event::version));
    }

    /** Returns 0 if there is no such event. */
    long highestVersion(Class<? extends Event> type, String key) {
        return of(type, key).mapToLong(Event::version).max().orElse(0);
    }

    Stream<ModelCreated> createdModels() {
        return EventHistoryGenerator.MODELS.stream()
                .flatMap(model -> highest(ModelCreated.class, model.value()).stream());
    }

    /** Returns the highest {@code dying} event, unless a {@code restored} is at least as high. */
    Optional<ModelDying> standingDestroy(String model) {
        return highest(ModelDying.class, model)
                .filter(dying -> dying.version() > highestVersion(ModelRestored.class, model));
    }

    /** Returns the model's own state, which a destroy outranks. */
    ModelRunState stateOf(String model) {
        return highest(ModelStateChanged.class, model)
                .map(ModelStateChanged::state)
                .orElse(ModelRunState.RUNNING);
    }

    Controller controllerOf(ModelCreated model) {
        return highest(
                        MigrationPhaseChanged.class,
                        model.key(),
                        event -> event.phase().succeeded())
                .map(MigrationPhaseChanged::target)
                .orElse(model.controller());
    }

    boolean isLockedOrReleased(String model) {
        return highest(ModelReleased.class, model).isPresent()
                || highest(MigrationPhaseChanged.class, model)
                        .filter(event -> event.phase().running())
                        .isPresent();
    }

    Optional<ApplicationDesired> standingSpecification(String application) {
        long removal = highestVersion(ApplicationRemoved.class, application);
        return highest(ApplicationDesired.class, application, event -> event.version() > removal);
    }

    /** Returns the scale that has been stated since the application's last removal. */
    Optional<Integer> standingScale(String application) {
        long removal = highestVersion(ApplicationRemoved.class, application);
        return highest(
                        ApplicationEvent.class,
                        application,
                        event -> event.version() > removal && scaleOf(event) != null)
                .map(SentEvents::scaleOf);
    }

    /** Returns whether any event gives the application a scale. Otherwise its replicas are left to others. */
    boolean isScaleStated(String application) {
        return of(ApplicationEvent.class, application).anyMatch(event -> scaleOf(event) != null);
    }

    private static Integer scaleOf(ApplicationEvent event) {
        return switch (event) {
            case ApplicationDesired desired -> desired.scale();
            case ApplicationScaled scaled -> Integer.valueOf(scaled.scale());
            default -> null;
        };
    }
}
