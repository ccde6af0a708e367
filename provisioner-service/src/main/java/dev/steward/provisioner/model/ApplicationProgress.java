package dev.steward.provisioner.model;

import java.util.List;
import java.util.Optional;

/**
 * What the provisioner remembers of an application.
 *
 * @param since the version of the {@code desired} that began this deployment, or that last overtook a removal
 */
public record ApplicationProgress(Stage stage, long since, List<Departure> departures) {
    public static final ApplicationProgress NONE = new ApplicationProgress(Stage.ABSENT, 0, List.of());

    ApplicationProgress at(Stage next) {
        return next == Stage.ABSENT ? NONE : new ApplicationProgress(next, since, departures);
    }

    Optional<Departure> departureOf(int ordinal) {
        return departures.stream()
                .filter(departure -> departure.ordinal() == ordinal)
                .findFirst();
    }
}
