package dev.steward.cli.state;

import static java.util.Comparator.comparingLong;

import dev.steward.events.Versions;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.ApplicationName;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** An application of a model. */
public final class KnownApplication extends Subject {
    private final KnownModel model;
    private final ApplicationName name;
    private final HighestEvent scaledByDesired;

    KnownApplication(KnownModel model, ApplicationName name) {
        super(model.parked());
        this.scaledByDesired = new HighestEvent(model.parked());
        this.model = model;
        this.name = name;
    }

    public KnownModel model() {
        return model;
    }

    public ApplicationName name() {
        return name;
    }

    @Override
    public String key() {
        return model.uuid() + "/" + name;
    }

    /** As commands take it. */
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

    /** The specification that stands, unless a removal has followed it. */
    public Optional<ApplicationDesired> desired() {
        return latest(ApplicationDesired.class).filter(event -> event.version() > removedAt());
    }

    /** Whether it is wanted or, where the events have expired, reported to be there. */
    public boolean exists() {
        return desired().isPresent()
                || (latest(ApplicationRemoved.class).isEmpty()
                        && status().filter(report -> Standing.of(report) != Standing.GONE)
                                .isPresent());
    }

    /** Returns whether Steward has dropped the latest specification, which then has to be sent again. */
    public boolean hasExpired() {
        return status().filter(report -> "Expired".equals(report.reason())
                        && desired()
                                .filter(event -> event.version() <= Versions.observed(report, event))
                                .isPresent())
                .isPresent();
    }

    /** The scale that the events ask for. */
    public int wantedScale() {
        return statedScale().orElse(1);
    }

    /** Returns the scale that the newest event states, also in a manifest, or nothing if no event states one. */
    public OptionalInt statedScale() {
        return Stream.of(latest(ApplicationScaled.class), desired(), scaledByDesired.event())
                .<Event>flatMap(Optional::stream)
                .filter(event -> event.version() > removedAt()
                        && Replicas.statedBy(event).isPresent())
                .max(comparingLong(Event::version))
                .map(Replicas::statedBy)
                .orElse(OptionalInt.empty());
    }

    /** The highest event of its lane. Of equal ones, a removal wins, and then a scale. */
    public Optional<Event> lastRequest() {
        return Stream.<Class<? extends Event>>of(
                        ApplicationRemoved.class, ApplicationScaled.class, ApplicationDesired.class)
                .<Event>flatMap(type -> latest(type).stream())
                .max(comparingLong(Event::version));
    }

    @Override
    Stream<Event> standingEvents() {
        return Stream.concat(super.standingEvents(), scaledByDesired.event().stream());
    }

    @Override
    void note(Moment moment, int timelineLength) {
        if (moment.message() instanceof ApplicationDesired event && event.scale() != null) {
            scaledByDesired.add(moment);
        }
        super.note(moment, timelineLength);
    }

    private long removedAt() {
        return latest(ApplicationRemoved.class).map(ApplicationRemoved::version).orElse(0L);
    }
}
