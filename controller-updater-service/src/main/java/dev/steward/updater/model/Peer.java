package dev.steward.updater.model;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerEvent;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.version.VersionRules;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The highest event of each type about an external controller. A removal wins on equal versions, and is all that stays. */
public record Peer(
        @Nullable ExternalControllerAdded added, @Nullable ExternalControllerRemoved removed) {
    public static final Peer UNKNOWN = new Peer(null, null);

    public Peer with(ExternalControllerEvent event) {
        Peer both = switch (event) {
            case ExternalControllerAdded next -> new Peer(VersionRules.highest(added, next), removed);
            case ExternalControllerRemoved next -> new Peer(added, VersionRules.highest(removed, next));
        };
        return new Peer(both.standing().orElse(null), both.removed);
    }

    /** The details to watch by, unless the controller is removed. */
    public Optional<ExternalControllerAdded> standing() {
        return Optional.ofNullable(added).filter(event -> event.version() > VersionRules.version(removed));
    }

    public ExternalControllerStatus report(ControllerUuid uuid, Contact stored) {
        Map<String, Long> observed =
                Map.of("controller", Math.max(VersionRules.version(added), VersionRules.version(removed)));
        return standing()
                .map(event -> {
                    Contact contact = stored.under(event);
                    return new ExternalControllerStatus(
                            0,
                            observed,
                            uuid,
                            event.alias(),
                            contact.addresses(),
                            event.caCert(),
                            contact.status(),
                            contact.reason(),
                            contact.message());
                })
                .orElseGet(() -> new ExternalControllerStatus(
                        0, observed, uuid, null, List.of(), null, ExternalControllerStatus.Status.REMOVED, null, ""));
    }
}
