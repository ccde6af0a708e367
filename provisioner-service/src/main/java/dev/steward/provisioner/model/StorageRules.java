package dev.steward.provisioner.model;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.steward.events.report.Filesystem;
import dev.steward.events.spec.Specification;
import dev.steward.events.spec.Storage;
import dev.steward.provisioner.model.Decision.Tell;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Kubernetes fixes a StatefulSet's claim templates when it is made. Only the claims themselves can grow. */
public final class StorageRules {
    private static final String FIXED = "StorageFixed";

    private record Shortfall(Sighting.Claim claim, Storage wanted) {
        boolean isUnasked() {
            return claim.room().requested().isBelow(Size.of(wanted));
        }
    }

    private StorageRules() {}

    public static String accessMode(Storage storage) {
        return requireNonNullElse(storage.accessMode(), "ReadWriteOnce");
    }

    static Optional<Tell> conflict(Specification specification, Sighting seen) {
        Sighting.Workload workload = seen.workload();
        if (workload == null) {
            return Optional.empty();
        }
        var deployed = new TreeMap<String, Sighting.Template>();
        workload.storage().forEach(template -> deployed.put(template.name(), template));
        for (Storage wanted : specification.storage()) {
            Sighting.Template template = deployed.remove(wanted.name());
            Optional<String> change =
                    template == null ? Optional.of("it cannot be added") : change(wanted, template, seen);
            if (change.isPresent()) {
                return Optional.of(fixed(wanted.name(), change.get()));
            }
        }
        return deployed.keySet().stream().findFirst().map(name -> fixed(name, "it cannot be dropped"));
    }

    /** Asks for more room for the units that are to run. */
    static Optional<Decision> grow(Specification specification, int scale, Sighting seen) {
        return Decision.Act.ifAny(shortfalls(specification, scale, seen)
                .filter(lack -> lack.isUnasked() && !lack.claim().room().fixed())
                .map(lack ->
                        new Action.GrowClaim(lack.claim().name(), lack.wanted().size())));
    }

    static Optional<Tell> tooSmall(Specification specification, int scale, Sighting seen) {
        return shortfalls(specification, scale, seen)
                .max(comparing(Shortfall::isUnasked))
                .map(lack -> lack.isUnasked()
                        ? Tell.blocked(
                                        FIXED,
                                        "storage %s: size cannot grow, because the class of %s does not allow expansion"
                                                .formatted(
                                                        lack.wanted().name(),
                                                        lack.claim().title()))
                                .unwatched()
                        : Tell.waiting(
                                "StorageGrowing",
                                Wording.explained(
                                        "Waiting for " + lack.claim().title() + " to grow to "
                                                + lack.wanted().size(),
                                        lack.claim().warning())));
    }

    private static Optional<String> change(Storage wanted, Sighting.Template template, Sighting seen) {
        if (!Objects.equals(wanted.storageClass(), template.storageClass())) {
            return Optional.of("storageClass cannot change");
        }
        if (!List.of(accessMode(wanted)).equals(template.accessModes())) {
            return Optional.of("accessMode cannot change");
        }
        boolean shrinks = Stream.concat(
                        Stream.of(template.size()),
                        claimsOf(wanted, seen).map(claim -> claim.room().grownTo()))
                .anyMatch(Size.of(wanted)::isBelow);
        return shrinks ? Optional.of("size cannot shrink") : Optional.empty();
    }

    private static Stream<Shortfall> shortfalls(Specification specification, int scale, Sighting seen) {
        return specification.storage().stream()
                .flatMap(wanted -> claimsOf(wanted, seen)
                        .filter(claim -> claim.ordinal() < scale
                                && !claim.terminating()
                                && claim.filesystem().status() == Filesystem.Status.ATTACHED
                                && claim.room().capacity().isBelow(Size.of(wanted)))
                        .map(claim -> new Shortfall(claim, wanted)));
    }

    private static Stream<Sighting.Claim> claimsOf(Storage storage, Sighting seen) {
        return seen.claims().stream()
                .filter(claim -> claim.filesystem().storage().equals(storage.name()));
    }

    private static Tell fixed(String storage, String change) {
        return Tell.blocked(FIXED, "storage " + storage + ": " + change + " while the application is deployed");
    }
}
