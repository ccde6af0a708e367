package dev.steward.events.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Message;
import dev.steward.events.MessageType;
import dev.steward.events.SampleEventPayloads;
import dev.steward.events.Topic;
import io.cloudevents.CloudEvent;
import io.cloudevents.core.builder.CloudEventBuilder;
import io.cloudevents.jackson.JsonFormat;
import io.cloudevents.kafka.KafkaMessageFactory;
import java.net.URI;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;

/** Exchanges records with the CloudEvents Java SDK, without a broker. */
class CloudEventsSdkTest {
    private static final Message DATA =
            SampleEventPayloads.envelope(MessageType.APPLICATION_DESIRED).data();
    private static final OffsetDateTime TIME = OffsetDateTime.parse("2027-01-04T10:00:00+01:00");

    @Test
    void whatTheSdkWritesIsReadInBothModes() {
        CloudEvent event = CloudEventBuilder.v1()
                .withId("7")
                .withSource(URI.create("/sdk"))
                .withType("steward.application.desired")
                .withTime(TIME)
                .withExtension("tenant", "a")
                .withData("application/json", Json.write(DATA).getBytes(UTF_8))
                .build();
        var expected = new Envelope("7", "/sdk", TIME.toInstant(), DATA);

        assertThat(decode(KafkaMessageFactory.createWriter("topic").writeBinary(event)))
                .isEqualTo(expected);
        assertThat(decode(KafkaMessageFactory.createWriter("topic").writeStructured(event, new JsonFormat())))
                .isEqualTo(expected);
    }

    @Test
    void theSdkReadsAReport() {
        Envelope report = SampleEventPayloads.envelope(MessageType.MODEL_STATUS);
        var headers = new RecordHeaders().add("content-type", Codec.CONTENT_TYPE.getBytes(UTF_8));

        CloudEvent event =
                KafkaMessageFactory.createReader(headers, Codec.encode(report)).toEvent();

        assertThat(event.getType()).isEqualTo("steward.model.status");
        assertThat(event.getId()).isEqualTo(report.id());
        assertThat(event.getTime().toInstant()).isEqualTo(report.time());
        assertThat(new String(event.getData().toBytes(), UTF_8)).isEqualTo(Json.write(report.data()));
    }

    private static Envelope decode(ProducerRecord<?, byte[]> record) {
        Map<String, byte[]> headers = new HashMap<>();
        record.headers().forEach(header -> headers.put(header.key(), header.value()));
        return Codec.decode(Topic.APPLICATIONS, headers, record.value());
    }
}
