package dev.steward.events.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Message;
import dev.steward.events.MessageType;
import dev.steward.events.SampleEventPayloads;
import dev.steward.events.StateMessage;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Phase;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CodecRoundTripTest {
    static final String EVERY_FIELD = """
            {"containers":[{"name":"db","image":"postgres:17","command":["sh"],"args":["-c",""],\
            "env":{"Z":"1","A":"$(Z)","E":""},"envFromSecrets":{"P":{"secret":"s","key":"k"}},"ports":[5432,\
            {"name":"dns","nodePort":30053,"port":53,"protocol":"UDP","targetPort":5353}],\
            "mounts":{"data":"/d"},"resources":{"limits":{"cpu":0.50}},"livenessProbe":{"exec":{"command":["true"]}},\
            "readinessProbe":{"tcpSocket":{"port":1}},"startupProbe":{"grpc":{"port":2}}}],"restartToken":"",\
            "storage":[{"name":"data","size":"1Gi","storageClass":"","accessMode":"ReadWriteMany"}],"trust":true,\
            "statusOnly":false,"unitTeardown":{"timeout":"PT1M30S"},"charmFormat":1,\
            "service":{"type":"NodePort","annotations":{"example.com/a":"b"}},"constraints":{"arch":"arm64","zones":["a"]},\
            "imagePullSecrets":["pull"],"podTemplate":{"spec":{"activeDeadlineSeconds":4000000000,"volumes":[{"emptyDir":{}}]}},\
            "autoscaled":true,"objects":[{"apiVersion":"v1","data":{"a":""},"kind":"ConfigMap","metadata":{"name":"a"}}]}""";

    record Stored(Map<ApplicationName, Long> versions, Map<Phase, ModelStorage> choices, int attempts) {
        public boolean isEmpty() {
            return versions.isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyTypeIsDecodedAsItWasEncoded(MessageType type) {
        Envelope sent = SampleEventPayloads.envelope(type);

        assertThat(Codec.decode(type.topic(), Map.of(), Codec.encode(sent))).isEqualTo(sent);
    }

    @ParameterizedTest
    @EnumSource
    void everyTypeIsReadAsItWasStored(MessageType type) {
        Message data = SampleEventPayloads.envelope(type).data();

        assertThat(Json.read(Json.write(data), type.dataClass())).isEqualTo(data);
    }

    @Test
    void aSpecificationWithEveryFieldIsUnchangedByEncodingAndStoring() {
        Specification stored = Json.read(EVERY_FIELD, Specification.class);
        var sent = new Envelope(
                "1",
                "/test",
                null,
                new ApplicationDesired(SampleEventPayloads.MODEL, new ApplicationName("db"), 1, null, stored));

        var received = (ApplicationDesired) Codec.decode(Codec.encode(sent)).data();

        assertThat(received.specification()).isEqualTo(stored);
        assertThat(Json.write(received.specification())).isEqualTo(EVERY_FIELD);
    }

    @Test
    void valueTypesCanBeMapKeysAndAreWrittenSorted() {
        Map<ApplicationName, Long> versions = new LinkedHashMap<>();
        versions.put(new ApplicationName("web"), 2L);
        versions.put(new ApplicationName("db"), 1L);
        var stored = new Stored(versions, Map.of(Phase.SUCCESS, ModelStorage.RELEASE), 3);

        String json = Json.write(stored);

        assertThat(json)
                .isEqualTo("{\"versions\":{\"db\":1,\"web\":2},\"choices\":{\"SUCCESS\":\"release\"},\"attempts\":3}");
        assertThat(Json.read(json, Stored.class)).isEqualTo(stored);
    }

    @Test
    void aStoredRecordMayGainAndLoseFields() {
        assertThat(Json.read("{\"versions\":{},\"choices\":{},\"gone\":1}", Stored.class))
                .isEqualTo(new Stored(Map.of(), Map.of(), 0));
    }

    @ParameterizedTest
    @EnumSource(names = ".*_(STATUS|REPORTED|LIFE|LOCK|WORKLOADS)", mode = EnumSource.Mode.MATCH_ALL)
    void aNewSequenceChangesNothingElse(MessageType type) {
        var message = (StateMessage) SampleEventPayloads.envelope(type).data();

        assertThat(message.withSequence(7).sequence()).isEqualTo(7);
        assertThat(message.withSequence(7).withSequence(message.sequence())).isEqualTo(message);
    }
}
