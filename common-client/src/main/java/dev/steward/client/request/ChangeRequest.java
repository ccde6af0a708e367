package dev.steward.client.request;

import dev.steward.client.readmodel.ModelHold;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.events.input.Event;
import java.util.List;

/**
 * The events to send for one subject, and the conditions that say when they have taken effect.
 *
 * @param action what the request does, such as {@code created} or {@code unchanged}
 * @param events the events to send, which are none if the same was requested before
 */
public record ChangeRequest(String subject, String action, List<Event> events, List<WaitCondition> conditions) {
    /** Returns a request that sends the condition's event and waits for the condition. */
    public static ChangeRequest of(String subject, String action, WaitCondition condition) {
        return new ChangeRequest(subject, action, List.of(condition.request()), List.of(condition));
    }

    public static ChangeRequest unchanged(String subject, WaitCondition condition) {
        return new ChangeRequest(subject, "unchanged", List.of(), List.of(condition));
    }

    /** Adds to the action that the change is only stored, if the model is paused, suspended or retired. */
    public ChangeRequest notingHoldOf(ModelProjection model) {
        return ModelHold.of(model)
                .filter(_ -> !events.isEmpty())
                .map(hold -> noting("the model is " + hold.word() + ", so this is stored, and follows after "
                        + hold.endingCommand(model)))
                .orElse(this);
    }

    public ChangeRequest noting(String remark) {
        return new ChangeRequest(subject, action + "; " + remark, events, conditions);
    }
}
