package dev.steward.events.codec;

import static dev.steward.events.codec.JsonEventFixtures.decodeForModel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.InvalidEventException;
import dev.steward.events.MessageType;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.spec.ModelNetwork;
import dev.steward.events.spec.ModelSecret;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelEventDecodingTest {
    @Test
    void guardRailsAreReadAsPeopleTypeThemAndStoredWhole() {
        ModelCreated event = created("""
                ,"labels":{"tier":1.10,"example.com/beta":true,"empty":"","gone":null},"annotations":{"note":"Any text"},
                "quota":{"pods":10,"requests.cpu":0.5,"count/deployments.apps":"3"},
                "limits":{"default":{"memory":"1Gi"},"min":{}},"network":"Open",
                "secrets":[{"name":"db","generate":["password","password"]},{"name":"pull","copyFrom":"registry"}]""");

        assertThat(event.guardRails())
                .isEqualTo(new GuardRails(
                        Map.of("tier", "1.10", "example.com/beta", "true", "empty", ""),
                        Map.of("note", "Any text"),
                        Map.of("pods", "10", "requests.cpu", "0.5", "count/deployments.apps", "3"),
                        Map.of("default", Map.of("memory", "1Gi")),
                        ModelNetwork.OPEN,
                        List.of(
                                new ModelSecret("db", List.of("password"), null),
                                new ModelSecret("pull", List.of(), "registry"))));
        assertThat(Json.read(Json.write(event), ModelCreated.class)).isEqualTo(event);
    }

    @Test
    void aModelWithoutGuardRailsIsWrittenWithoutTheirFields() {
        ModelCreated plain = created("");

        assertThat(created(",\"cluster\":\"default\",\"labels\":{},\"secrets\":[]"))
                .isEqualTo(plain);
        assertThat(Json.write(plain)).endsWith("\"name\":\"shop\",\"isSystem\":false}");
        assertThat(Json.read(Json.write(plain), ModelCreated.class).guardRails())
                .isEqualTo(GuardRails.NONE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "labels":{"pod-security.kubernetes.io/enforce":"privileged"} | data.labels: "pod-security.kubernetes.io/enforce" has a prefix
            "labels":{"kubernetes.io/metadata.name":"a"} | data.labels: "kubernetes.io/metadata.name" has a prefix
            "labels":{"steward/model-uuid":"a"} | data.labels: "steward/model-uuid" has a prefix
            "annotations":{"steward/adopt":"a"} | data.annotations: "steward/adopt" has a prefix
            "annotations":{"x.k8s.io/a":"a"} | data.annotations: "x.k8s.io/a" has a prefix
            "labels":{"a b":"c"} | data.labels: "a b" is not a key
            "labels":{"tier":"very good"} | data.labels.tier: "very good" is not a label
            "quota":{"memory":"1GB"} | data.quota.memory: "1GB" is not a quantity
            "limits":{"cpu":{"max":"1"}} | data.limits.cpu: is not a known field; the fields here are default, defaultRequest, max, min
            "limits":{"max":"1"} | data.limits.max: must be an object
            "limits":{"max":{"cpu":"-1"}} | data.limits.max.cpu: "-1" is not a quantity
            "network":"closed" | data.network: "closed" is not one of isolated, open
            "cluster":"EU" | data.cluster: "EU" is not a DNS label
            "secrets":[{"name":"a"}] | data.secrets[0].generate: needs at least one key
            "secrets":[{"name":"a","generate":["b"],"copyFrom":"c"}] | data.secrets[0].copyFrom: cannot stand beside generate
            "secrets":[{"name":"a","generate":[".."]}] | data.secrets[0].generate: ".." is not a Secret
            "secrets":[{"name":"a","copyFrom":"kube-system/c"}] | data.secrets[0].copyFrom: "kube-system/c" is not a DNS name
            "secrets":[{"name":"db-application-config","copyFrom":"c"}] | data.secrets[0].name: "db-application-config" is reserved
            "secrets":[{"name":"a","copyFrom":"c"},{"name":"a","copyFrom":"d"}] | data.secrets: has the name "a" twice
            "guardRails":{} | data.guardRails: is not a known field
            """)
    void aFaultyGuardRailIsNamed(String field, String message) {
        assertThatThrownBy(() -> created("," + field))
                .isInstanceOf(InvalidEventException.class)
                .hasMessageStartingWith(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-02-01T12:00:00Z",
                "2027-02-01T14:00:00+02:00",
                "2027-02-01 12:00:00.000Z",
                "2027-02-01t12:00:00z"
            })
    void notBeforeIsAnyRfc3339Time(String time) {
        assertThat(dying(time).notBefore()).isEqualTo(Instant.parse("2027-02-01T12:00:00Z"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2027-02-01T12:00:00", "2027-02-01", "30d", "+12027-02-01T12:00:00Z"})
    void aNotBeforeThatIsNoCertainTimeIsRefused(String time) {
        assertThatThrownBy(() -> dying(time)).hasMessageStartingWith("data.notBefore: ");
    }

    private static ModelCreated created(String fields) {
        return (ModelCreated) decodeForModel(MessageType.MODEL_CREATED, "\"version\":1,\"name\":\"shop\"" + fields);
    }

    private static ModelDying dying(String notBefore) {
        return (ModelDying)
                decodeForModel(MessageType.MODEL_DYING, "\"version\":1,\"notBefore\":\"" + notBefore + "\"");
    }
}
