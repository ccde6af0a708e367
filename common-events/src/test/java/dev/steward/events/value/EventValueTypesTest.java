package dev.steward.events.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.InvalidEventException;
import dev.steward.events.SampleEventPayloads;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventValueTypesTest {
    private static final ControllerUuid CONTROLLER = new ControllerUuid("7B9D2C64-1E3F-4A58-8C07-5D6E4F3A2B19");

    @ParameterizedTest
    @CsvSource(textBlock = """
            Juju.Example.COM, juju.example.com:17070, juju.example.com, 17070
            192.0.2.1:0443, 192.0.2.1:443, 192.0.2.1, 443
            [2001:0DB8:0:0:0:0:0:1], [2001:db8::1]:17070, 2001:db8::1, 17070
            [2001:db8:0:0:1:0:0:0]:1, [2001:db8:0:0:1::]:1, 2001:db8:0:0:1::, 1
            [2001:db8:0:1:1:1:1:10]:1, [2001:db8:0:1:1:1:1:10]:1, 2001:db8:0:1:1:1:1:10, 1
            [::1]:1, [::1]:1, ::1, 1
            [::ffff:192.0.2.1]:1, 192.0.2.1:1, 192.0.2.1, 1
            """)
    void anAddressHasOneSpelling(String typed, String value, String host, int port) {
        var address = new Address(typed);

        assertThat(List.of(address.toString(), address.host(), address.port())).isEqualTo(List.of(value, host, port));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ":1",
                "a:",
                "a:0",
                "a:65536",
                "2001:db8::1",
                "[192.0.2.1]",
                "[2001:db8::1%eth0]",
                "wss://a:1",
                "a:1/b",
                "u@a",
                "a,b",
                "-a",
                "192.0.2",
                "192.0.2.01",
                "192.0.2.256",
                "3221225985",
                "0xc0000201"
            })
    void anAmbiguousOrMalformedAddressIsRefused(String typed) {
        assertThatThrownBy(() -> new Address(typed)).isInstanceOf(InvalidEventException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "db-2", "2db", "Db", "db-", "db--a", "db_a", "db\n", "db-endpoints"})
    void anApplicationNameFollowsJujusRule(String name) {
        assertThatThrownBy(() -> new ApplicationName(name)).isInstanceOf(InvalidEventException.class);
        assertThatThrownBy(() -> new UnitName(name + "/0")).isInstanceOf(InvalidEventException.class);
    }

    @Test
    void anApplicationNameHasAtMost52Characters() {
        assertThat(new ApplicationName("a".repeat(49) + "-2a").value()).hasSize(52);
        assertThatThrownBy(() -> new ApplicationName("a".repeat(53))).hasMessage("has 53 characters; the limit is 52");
    }

    @Test
    void unitsSortByNumber() {
        assertThat(Stream.of("web/0", "db/10", "db/2")
                        .map(UnitName::new)
                        .sorted()
                        .map(UnitName::toString))
                .containsExactly("db/2", "db/10", "web/0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"db", "db/01", "db/-1", "db/99999999999"})
    void aUnitNeedsAPlainOrdinal(String name) {
        assertThatThrownBy(() -> new UnitName(name)).isInstanceOf(InvalidEventException.class);
    }

    @Test
    void onlyAgentsHaveAgentTags() {
        assertThat(List.of("application-db-2a", "unit-db-2", "machine-0", "machine-0-lxd-1", "controller-0"))
                .allSatisfy(tag -> assertThat(new AgentTag(tag)).hasToString(tag));
        assertThat(List.of("db/2", "unit-db", "user-admin", "machine-0-lxd", "application-db-2"))
                .allSatisfy(
                        tag -> assertThatThrownBy(() -> new AgentTag(tag)).isInstanceOf(InvalidEventException.class));
    }

    @Test
    void phasesAreClassifiedAsRunningSucceededOrAborted() {
        assertThat(Stream.of(Phase.values()).filter(Phase::running))
                .containsExactly(Phase.QUIESCE, Phase.IMPORT, Phase.PROCESSRELATIONS, Phase.VALIDATION, Phase.SUCCESS);
        assertThat(Stream.of(Phase.values()).filter(Phase::succeeded))
                .containsExactly(Phase.SUCCESS, Phase.LOGTRANSFER, Phase.REAP, Phase.REAPFAILED, Phase.DONE);
        assertThat(Stream.of(Phase.values()).filter(Phase::aborted)).containsExactly(Phase.ABORT, Phase.ABORTDONE);
    }

    @Test
    void aControllerDropsRepeatedAddressesAndWindowsLineEnds() {
        String bundle = SampleEventPayloads.SOURCE_CA + SampleEventPayloads.TARGET_CA;

        var controller = new Controller(
                CONTROLLER,
                List.of(new Address("b"), new Address("a"), new Address("B:17070")),
                bundle.replace("\n", "\r\n"));

        assertThat(controller.uuid()).hasToString("7b9d2c64-1e3f-4a58-8c07-5d6e4f3a2b19");
        assertThat(controller.addresses()).map(Address::host).containsExactly("b", "a");
        assertThat(controller.caCert()).isEqualTo(bundle);
    }

    @Test
    void everyCertificateOfABundleMustParse() {
        assertThat(List.of(
                        "",
                        "hello",
                        SampleEventPayloads.SOURCE_CA.replace("MII", "AAA"),
                        SampleEventPayloads.SOURCE_CA + SampleEventPayloads.TARGET_CA.substring(0, 200)))
                .allSatisfy(pem -> assertThatThrownBy(() -> controller(pem))
                        .hasMessageStartingWith("caCert: is not X.509 certificates in PEM"));
    }

    @Test
    void aPrivateKeyIsRefusedWithoutBeingQuoted() {
        assertThatThrownBy(() -> controller(SampleEventPayloads.SOURCE_CA
                        + SampleEventPayloads.TARGET_CA.replace("CERTIFICATE", "EC PRIVATE KEY")))
                .hasMessage("caCert: holds a private key; send only the certificate");
    }

    private static Controller controller(String caCert) {
        return new Controller(CONTROLLER, List.of(new Address("a")), caCert);
    }
}
