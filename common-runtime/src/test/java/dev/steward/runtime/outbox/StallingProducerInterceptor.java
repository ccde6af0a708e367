package dev.steward.runtime.outbox;

import dev.steward.runtime.support.ThreadBlockingGate;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Stalls the next relay that sends a record, as if its process were paused. Kafka's producer creates the instances. */
public final class StallingProducerInterceptor implements ProducerInterceptor<byte[], byte[]> {
    static final AtomicReference<ThreadBlockingGate> NEXT_SEND = new AtomicReference<>();

    @Override
    public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
        ThreadBlockingGate gate = NEXT_SEND.getAndSet(null);
        if (gate != null) {
            gate.passUninterruptibly();
        }
        return record;
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
}
