package dev.steward.events.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.MessageType;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.spec.Container;
import dev.steward.events.spec.Specification;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplicationSpecDecodingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "containers":[] | containers: needs at least one container
            "containers":[{"name":"a","image":"a"},{"name":"a","image":"b"}] | containers: has the name "a" twice
            "containers":[{"name":"a","image":"a","ports":[80]},{"name":"b","image":"b","ports":[80]}] | containers: has the port "80" twice
            "containers":[{"name":"a","image":"a","ports":[80,{"port":80,"protocol":"tcp"}]}] | containers: has the port "80" twice
            "containers":[{"name":"a","image":"a","ports":[80]},{"name":"b","image":"b","ports":[{"port":81,"targetPort":80}]}] | containers: has the targetPort "80" twice
            "containers":[{"name":"a","image":"a","ports":[{"port":1,"name":"x"},{"port":2,"name":"x"}]}] | containers: has the port name "x" twice
            "containers":[{"name":"a","image":"a","ports":[{"port":1,"nodePort":30001}]}] | service.type: must be NodePort or LoadBalancer
            "objects":[{"kind":"ConfigMap","metadata":{"name":"a"}}] | objects[0].apiVersion: is missing
            "objects":[{"apiVersion":"v1","kind":"ConfigMap"}] | objects[0].metadata.name: is missing
            "objects":[{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"../a"}}] | objects[0].metadata.name: "../a" is not
            "objects":[{"apiVersion":"batch/v1","kind":"Job","metadata":{"generateName":"a-"}}] | objects[0].metadata.generateName: cannot replace
            "objects":[{"apiVersion":"v1","kind":"Service","metadata":{"name":"a","labels":{"v":1.10}}}] | objects[0].metadata.labels.v: must be text
            "objects":[{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"a"},"spec":{"replicas":"2"}}] | objects[0].spec.replicas: must be a whole number
            "objects":[{"apiVersion":"v1","kind":"Service","metadata":{"name":"a"}},{"apiVersion":"v1","kind":"Service","metadata":{"name":"a"}}] | objects[1].metadata.name: Service a is stated twice
            "objects":[{"kind":"List","items":[{"apiVersion":"v1","kind":"Secret","metadata":{"name":"a"},"stringData":{"k":"v"}}]}] | objects[0].items[0].stringData: Secret a has values
            "objects":[{"apiVersion":"v1","kind":"Service","metadata":{"name":"a"}}],"trust":true | trust: applies only to containers
            "objects":[{"apiVersion":"v1","kind":"Service","metadata":{"name":"a"}}],"statusOnly":true | objects: cannot stand beside statusOnly
            "containers":[{"name":"A","image":"a"}] | containers[0].name: "A" is not a DNS label
            "containers":[{"name":"a","image":"a "}] | containers[0].image: "a " is not an image
            "statusOnly":true,"storage":[{"name":"a","size":"1Gi"},{"name":"a","size":"2Gi"}] | storage: has the name "a" twice
            "statusOnly":true,"storage":[{"name":"a","size":"1GB"}] | storage[0].size: "1GB" is not a size
            "statusOnly":true,"storage":[{"name":"a","size":1024}] | storage[0].size: "1024" is not a size
            "statusOnly":true,"storage":[{"name":"a","size":"100m"}] | storage[0].size: "100m" is not a size
            "statusOnly":true,"storage":[{"name":"a","size":"0Gi"}] | storage[0].size: "0Gi" is not a size
            "statusOnly":true,"storage":[{"name":"a","size":"1Gi","accessMode":"rw"}] | storage[0].accessMode: "rw" is not one of
            "statusOnly":true,"charmFormat":3 | charmFormat: must be from 1 to 2, not 3
            "statusOnly":true,"unitTeardown":{} | unitTeardown.timeout: is missing
            "statusOnly":true,"service":{"annotations":{"a b":""}} | service.annotations: "a b" is not an annotation's key
            "statusOnly":true,"constraints":{"zones":["a,b"]} | constraints.zones: "a,b" is not a label's value
            "statusOnly":true,"imagePullSecrets":["other/pull"] | imagePullSecrets: "other/pull" is not a DNS name
            "statusOnly":true,"podTemplate":{"spec":{"priority":1e999999}} | podTemplate.spec.priority: has more than 18 digits
            "statusOnly":true,"podTemplate":{"spec":{"priority":1e-999999}} | podTemplate.spec.priority: has more than 18 digits
            """)
    void aSpecificationThatCanNeverRunIsRefused(String fields, String message) {
        assertThatThrownBy(() -> specification(fields))
                .isInstanceOf(InvalidEventException.class)
                .hasMessageStartingWith("data." + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "port":80 | port: is not a known field
            "ports":[65536] | ports: must be from 1 to 65535, not 65536
            "ports":[80,"80/UDP"] | ports[1]: must be a whole number
            "ports":[{"port":80,"protocol":"HTTP"}] | ports[0].protocol: "HTTP" is not one of TCP, UDP, SCTP
            "ports":[{"port":80,"name":"80"}] | ports[0].name: "80" is not a port's name
            "ports":[{"containerPort":80}] | ports[0].containerPort: is not a known field
            "command":"sh -c true" | command: must be a list
            "env":[{"name":"A","value":"b"}] | env: must be an object in { }, not a list
            "env":{"A=B":""} | env: "A=B" is not a variable's name
            "env":{"A":""},"envFromSecrets":{"A":{"secret":"s","key":"k"}} | envFromSecrets: "A" is also set in env
            "envFromSecrets":{"A":{"secret":"s","kye":"k"}} | envFromSecrets.A.kye: is not a known field
            "mounts":{"data":"/d"} | mounts: "data" is not declared in storage
            "mounts":{"data":"d"} | mounts.data: "d" is not an absolute path
            "mounts":{"a":"/d","b":"/d"} | mounts: has the path "/d" twice
            "resources":{"limit":{}} | resources.limit: is not a known field
            "resources":{"limits":"1Gi"} | resources.limits: must be an object
            "resources":{"limits":{"memory":"1 GB"}} | resources.limits.memory: "1 GB" is not a quantity
            "livenessProbe":{"httpget":{}} | livenessProbe.httpget: is not a known field
            "startupProbe":{"periodSeconds":1} | startupProbe: needs exactly one of exec, httpGet
            """)
    void aContainerThatCanNeverRunIsRefused(String fields, String message) {
        assertThatThrownBy(() -> container(fields))
                .isInstanceOf(InvalidEventException.class)
                .hasMessageStartingWith("data.containers[0]." + message);
    }

    @Test
    void anUnquotedVariableKeepsItsSpellingAndItsPlace() {
        assertThat(container("\"env\":{\"V\":1.10,\"E\":1e3,\"Z\":-0,\"B\":true,\"GONE\":null,\"U\":\"é😀\"}")
                        .env())
                .containsExactly(
                        Map.entry("V", "1.10"),
                        Map.entry("E", "1e3"),
                        Map.entry("Z", "-0"),
                        Map.entry("B", "true"),
                        Map.entry("U", "é😀"));
    }

    @Test
    void aProbesNumbersMayBeQuotedWhileItsTextStaysText() {
        Container container = container("""
                "livenessProbe":{"grpc":{"port":"80","service":"7"},"periodSeconds":5.0},
                "startupProbe":{"httpGet":{"port":"web"}}""");

        assertThat(container.livenessProbe())
                .isEqualTo(Map.of("grpc", Map.of("port", 80, "service", "7"), "periodSeconds", 5));
        assertThat(container.startupProbe()).isEqualTo(Map.of("httpGet", Map.of("port", "web")));
    }

    @Test
    void absentFieldsTakeTheirDefaults() {
        assertThat(specification("\"statusOnly\":true,\"charmFormat\":null"))
                .isEqualTo(new Specification(
                        List.of(), null, List.of(), false, true, null, 2, null, null, List.of(), Map.of(), false,
                        List.of()));
    }

    @Test
    void aDatabaseThatRespellsNumbersDoesNotChangeTheSpecification() {
        Specification sent = specification("\"statusOnly\":true,\"podTemplate\":{\"a\":1e3,\"b\":5e-1}");

        assertThat(Json.read("{\"statusOnly\":true,\"podTemplate\":{\"b\":0.5,\"a\":1000}}", Specification.class))
                .isEqualTo(sent);
    }

    @Test
    void theNumberOfContainersIsLimited() {
        String containers = IntStream.rangeClosed(0, EventLimits.CONTAINERS)
                .mapToObj(i -> "{\"name\":\"c" + i + "\",\"image\":\"a\"}")
                .collect(Collectors.joining(","));

        assertThatThrownBy(() -> specification("\"containers\":[" + containers + "]"))
                .hasMessage("data.containers: has 65 entries; the limit is 64");
    }

    private static Container container(String fields) {
        return specification("\"containers\":[{\"name\":\"db\",\"image\":\"postgres:17\"," + fields + "}]")
                .containers()
                .getFirst();
    }

    private static Specification specification(String fields) {
        return ((ApplicationDesired) JsonEventFixtures.decodeForModel(
                        MessageType.APPLICATION_DESIRED, "\"version\":1,\"name\":\"db\"," + fields))
                .specification();
    }
}
