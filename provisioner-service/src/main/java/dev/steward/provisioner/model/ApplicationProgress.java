package dev.steward.provisioner.model;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the provisioner remembers of an application.
 *
 * @param since the version of the {@code desired} that began this deployment, or that last overtook a removal
 * @param doomed what the removal under way found when it began
 */
public record ApplicationProgress(
        Stage stage,
        long since,
        List<Departure> departures,
        @Nullable Doomed doomed) {
    public static final ApplicationProgress NONE = new ApplicationProgress(Stage.ABSENT, 0, List.of(), null);

    /**
     * A restored database may remember a removal that ended long ago. This tells its objects from a later deployment's.
     *
     * @param passwordHash which is new with each deployment
     * @param claims their UIDs
     */
    public record Doomed(@Nullable String passwordHash, List<String> claims) {}

    ApplicationProgress beginning(Stage removal, Sighting seen) {
        List<String> claims = removal == Stage.ERASING
                ? seen.claims().stream().map(Sighting.Claim::uid).toList()
                : List.of();
        return new ApplicationProgress(removal, since, departures, new Doomed(seen.passwordHash(), claims));
    }

    /** Whether the removal under way is about an earlier deployment than the one that was seen. */
    boolean isOutlivedBy(Sighting seen) {
        return seen.passwordHash() != null
                && (doomed == null || !seen.passwordHash().equals(doomed.passwordHash()));
    }

    boolean dooms(Sighting.Claim claim) {
        return doomed != null && doomed.claims().contains(claim.uid());
    }

    Optional<Departure> departureOf(int ordinal) {
        return departures.stream()
                .filter(departure -> departure.ordinal() == ordinal)
                .findFirst();
    }
}
