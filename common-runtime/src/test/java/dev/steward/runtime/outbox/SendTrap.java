package dev.steward.runtime.outbox;

import dev.steward.runtime.rig.Gate;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Stalls the next relay that sends a record, as a paused process would be. Kafka's producer makes the instances. */
public final class SendTrap implements ProducerInterceptor<byte[], byte[]> {
    static final AtomicReference<Gate> NEXT_SEND = new AtomicReference<>();

    @Override
    public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
        Gate gate = NEXT_SEND.getAndSet(null);
        if (gate != null) {
            gate.passDeaf();
        }
        return record;
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
}
