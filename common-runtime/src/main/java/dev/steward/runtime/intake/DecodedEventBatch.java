package dev.steward.runtime.intake;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Message;
import dev.steward.events.MessageType;
import dev.steward.events.codec.Envelope;
import dev.steward.events.input.Event;
import dev.steward.runtime.settings.ServiceName;
import dev.steward.runtime.work.WorkKey;
import dev.steward.runtime.work.WorkQueue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Holds the valid messages of one transaction, and collects the keys that the {@link EventHandler} wakes for them. */
final class DecodedEventBatch implements EventBatch {
    /** An event with the record that it came in. */
    record Delivery(ConsumerRecord<byte[], byte[]> record, Envelope envelope) {}

    private final List<Delivery> deliveries;
    private final BiConsumer<ConsumerRecord<byte[], byte[]>, InvalidEventException> refuse;
    private final Set<WorkKey> wakes = new HashSet<>();
    private final Set<WorkKey> urgent = new HashSet<>();
    private final List<WorkKey> wokenByCurrent = new ArrayList<>();
    private final Map<WorkKey, Optional<String>> traces = new HashMap<>();
    private final List<Message> stale = new ArrayList<>();

    DecodedEventBatch(
            List<Delivery> deliveries, BiConsumer<ConsumerRecord<byte[], byte[]>, InvalidEventException> refuse) {
        this.deliveries = deliveries;
        this.refuse = refuse;
    }

    @Override
    public Stream<Message> messages() {
        return deliveries.stream().map(delivery -> delivery.envelope().data());
    }

    @Override
    public void forEach(Consumer<Message> apply) {
        for (Delivery delivery : deliveries) {
            Envelope envelope = delivery.envelope();
            wokenByCurrent.clear();
            try {
                apply.accept(envelope.data());
            } catch (InvalidEventException e) {
                refuse.accept(delivery.record(), e);
                continue;
            }
            if (wokenByCurrent.isEmpty()) {
                stale.add(envelope.data());
            } else if (envelope.data() instanceof Event) {
                wokenByCurrent.forEach(key -> traces.put(key, Optional.ofNullable(envelope.traceparent())));
            }
        }
    }

    @Override
    public void wake(WorkKey key) {
        wakes.add(key);
        wokenByCurrent.add(key);
    }

    @Override
    public void wakeUrgently(WorkKey key) {
        wake(key);
        urgent.add(key);
    }

    void flushWakesTo(WorkQueue queue) {
        queue.trace(traces);
        queue.wake(wakes, urgent);
    }

    /**
     * Counts the events that woke no key. Only the service's own topic counts, so that no event is counted by two
     * services.
     */
    int countStale(ServiceName service) {
        return (int) stale.stream()
                .filter(message -> service.owns(MessageType.of(message).topic()))
                .count();
    }
}
