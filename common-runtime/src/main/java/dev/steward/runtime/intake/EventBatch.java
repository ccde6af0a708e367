package dev.steward.runtime.intake;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Message;
import dev.steward.runtime.work.WorkKey;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The valid messages that an {@link EventHandler} stores in one transaction, and the keys that it wakes for them. */
public interface EventBatch {
    /** Returns all messages, so that the handler can load their rows in one query. */
    Stream<Message> messages();

    /**
     * Applies the messages in turn. To refuse one, throw {@link InvalidEventException} before changing anything. It then
     * becomes a dead letter, and the others go on. An event that wakes no key is counted as stale.
     */
    void forEach(Consumer<Message> apply);

    /** Makes the key run once the transaction has committed. The run continues the current event's trace. */
    void wake(WorkKey key);

    /** Wakes the key and cancels its run in progress, on whichever replica that is. */
    void wakeUrgently(WorkKey key);
}
