package dev.steward.runtime.intake;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Message;
import dev.steward.runtime.work.WorkKey;
import dev.steward.runtime.work.WorkQueue;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Valid messages that arrived together, and what an inbox makes of them. */
public final class Batch {
    /** A message with the record that it came in. */
    record Delivery(ConsumerRecord<byte[], byte[]> record, Message message) {}

    private final List<Delivery> deliveries;
    private final BiConsumer<ConsumerRecord<byte[], byte[]>, InvalidEventException> refuse;
    private final Set<WorkKey> wakes = new HashSet<>();
    private final Set<WorkKey> urgent = new HashSet<>();

    Batch(List<Delivery> deliveries, BiConsumer<ConsumerRecord<byte[], byte[]>, InvalidEventException> refuse) {
        this.deliveries = deliveries;
        this.refuse = refuse;
    }

    /** For loading in one query what the messages will touch. */
    public Stream<Message> messages() {
        return deliveries.stream().map(Delivery::message);
    }

    /**
     * Applies the messages in turn. To refuse one, throw {@link InvalidEventException} before changing anything: it
     * becomes a dead letter, and the others go on.
     */
    public void forEach(Consumer<Message> apply) {
        for (Delivery delivery : deliveries) {
            try {
                apply.accept(delivery.message());
            } catch (InvalidEventException e) {
                refuse.accept(delivery.record(), e);
            }
        }
    }

    public void wake(WorkKey key) {
        wakes.add(key);
    }

    /** Wakes the key and interrupts its run in progress, on whichever replica that is. */
    public void wakeUrgently(WorkKey key) {
        wakes.add(key);
        urgent.add(key);
    }

    void wakeIn(WorkQueue queue) {
        queue.wake(wakes, urgent);
    }
}
