package dev.steward.provisioner.model.rules;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.Message;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.version.DestroyEventPrecedence;
import dev.steward.events.version.EventVersionPrecedence;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The events that decide a takedown where no undertaker is deployed. */
public record DestroyRequest(
        @Nullable ModelDying dying, @Nullable ModelRestored restored) {
    /** Returns the request after this message. An undertaker that has been deployed since takes the decision over. */
    static @Nullable DestroyRequest after(
            @Nullable DestroyRequest stored, Message message, boolean undertakerDeployed) {
        DestroyRequest known = requireNonNullElse(stored, new DestroyRequest(null, null));
        return switch (message) {
            case Message _ when undertakerDeployed -> null;
            case ModelDying event ->
                new DestroyRequest(EventVersionPrecedence.highest(known.dying, event), known.restored);
            case ModelRestored event ->
                new DestroyRequest(known.dying, EventVersionPrecedence.highest(known.restored, event));
            default -> stored;
        };
    }

    /** Returns the {@code dying} event that has not been withdrawn. */
    static Optional<ModelDying> standing(@Nullable DestroyRequest request) {
        return Optional.ofNullable(request).map(both -> DestroyEventPrecedence.requested(both.dying, both.restored));
    }
}
