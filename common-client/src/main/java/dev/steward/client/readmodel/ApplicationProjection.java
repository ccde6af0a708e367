package dev.steward.client.readmodel;

import dev.steward.events.Versions;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.version.RemovalEventPrecedence;
import dev.steward.events.version.ScaleRules;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the current events and the latest report of one application. */
public final class ApplicationProjection extends EventAndReportProjection {
    private final ModelProjection model;
    private final ApplicationName name;
    private final HighestEventVersionTracker desiredWithScale;

    ApplicationProjection(ModelProjection model, ApplicationName name) {
        super(model.parked());
        this.desiredWithScale = new HighestEventVersionTracker(model.parked());
        this.model = model;
        this.name = name;
    }

    public ModelProjection model() {
        return model;
    }

    public ApplicationName name() {
        return name;
    }

    @Override
    public String key() {
        return model.uuid() + "/" + name;
    }

    /** Returns the name in the form {@code model/application}. */
    public String path() {
        return model.name() + "/" + name;
    }

    @Override
    public String label() {
        return "application " + path();
    }

    public Optional<ApplicationStatus> status() {
        return latest(ApplicationStatus.class);
    }

    /** Returns the latest {@code desired} event, unless a removal has followed it. */
    public Optional<ApplicationDesired> desired() {
        return latest(ApplicationDesired.class).filter(event -> RemovalEventPrecedence.survives(event, removal()));
    }

    /**
     * Returns whether the events ask for the application or, if Kafka no longer has them, a report says that it exists.
     */
    public boolean exists() {
        return desired().isPresent()
                || (latest(ApplicationRemoved.class).isEmpty()
                        && status().filter(report -> HealthLevel.of(report) != HealthLevel.GONE)
                                .isPresent());
    }

    /** Returns whether Steward has dropped the latest specification, which then has to be sent again. */
    public boolean hasExpired() {
        return status().filter(report -> Reason.EXPIRED.matches(report.reason())
                        && desired()
                                .filter(event -> event.version() <= Versions.observed(report, event))
                                .isPresent())
                .isPresent();
    }

    /** Returns the scale that the events ask for, which is 1 by default. */
    public int wantedScale() {
        return statedScale().orElse(1);
    }

    /** Returns the newest scale that an event or its manifest states, if there is one. */
    public OptionalInt statedScale() {
        ApplicationScaled desiredScale = desiredWithScale
                .event()
                .map(event -> ScaleRules.scaleOf((ApplicationDesired) event))
                .orElse(null);
        return ScaleRules.effectiveScale(
                desired().orElse(null),
                ScaleRules.statedScale(latest(ApplicationScaled.class).orElse(null), desiredScale, removal()));
    }

    /** Returns the event with the highest version. On equal versions a removal wins, and then a scale. */
    public Optional<Event> lastRequest() {
        return RemovalEventPrecedence.latest(
                removal(),
                latest(ApplicationScaled.class).orElse(null),
                latest(ApplicationDesired.class).orElse(null));
    }

    @Override
    Stream<Event> effectiveEvents() {
        return Stream.concat(super.effectiveEvents(), desiredWithScale.event().stream());
    }

    @Override
    void add(TimestampedEventPayload timed, int timelineLength) {
        if (timed.message() instanceof ApplicationDesired event && event.scale() != null) {
            desiredWithScale.add(timed);
        }
        super.add(timed, timelineLength);
    }

    private @Nullable ApplicationRemoved removal() {
        return latest(ApplicationRemoved.class).orElse(null);
    }
}
