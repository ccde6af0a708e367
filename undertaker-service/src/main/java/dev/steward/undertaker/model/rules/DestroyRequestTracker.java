package dev.steward.undertaker.model.rules;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.input.ModelDying;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.undertaker.model.rules.ModelLifecycleState.Stage;

/** Brings the stored state up to date with the {@code dying} lane: a new destroy, a new time, or a restore. */
record DestroyRequestTracker(ModelLifecyclePlanningContext context) {
    ModelLifecycleState updatedState() {
        LatestModelEvents events = context.events();
        ModelLifecycleState state = context.state();
        PublishedAcceptance acceptance = events.acceptance();
        if (acceptance != null) {
            return state.withPending(null, acceptance.retiredVersion())
                    .withAcceptanceSeen(context.now())
                    .withLateRestore(
                            events.isRestoredTooLate()
                                    ? requireNonNullElse(state.lateRestoreSeen(), context.now())
                                    : null);
        }
        return state.stage() == Stage.ALIVE ? beforeAcceptance() : state;
    }

    private ModelLifecycleState beforeAcceptance() {
        ModelDying requested = context.events().requestedDestroy();
        ModelLifecycleState state = isWithdrawn() ? context.state().withoutDestroy() : context.state();
        if (requested == null) {
            return state;
        }
        PendingDestroy pending = requireNonNullElse(
                        state.pending(), new PendingDestroy(requested.version(), context.now(), null))
                .scheduledBy(requested, context.settings().minDestroyDelay());
        return state.withPending(pending, pending.retiredUntil() == null ? null : requested.version());
    }

    /** Returns whether a restore has ended the stored destroy. Another destroy may have followed before this run. */
    private boolean isWithdrawn() {
        PendingDestroy pending = context.state().pending();
        long restored = EventVersionPrecedence.version(context.events().restored());
        return pending == null ? restored != 0 : restored >= pending.firstVersion();
    }
}
