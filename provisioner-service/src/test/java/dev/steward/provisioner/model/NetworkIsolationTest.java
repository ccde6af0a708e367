package dev.steward.provisioner.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.spec.ModelNetwork;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.model.NetworkPolicyEvaluator.Peer;
import dev.steward.provisioner.model.NetworkPolicyEvaluator.Port;
import dev.steward.provisioner.model.rules.GuardRailSettings;
import dev.steward.provisioner.model.rules.NetworkPolicyRules;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkIsolationTest {
    private static final Map<String, String> SHOP = StewardLabels.of(InMemoryModelFixture.MODEL);
    private static final Map<String, Peer> PEERS = Map.of(
            "web", new Peer("shop", SHOP, Map.of("app", "web")),
            "dns", new Peer("shop", SHOP, Map.of("app", "dns")),
            "db", new Peer("shop", SHOP, Map.of("app", "db")),
            "tenant", new Peer("blog", Map.of(StewardLabels.MODEL_UUID, "other"), Map.of("app", "web")),
            "ingress", new Peer("ingress-nginx", Map.of(), Map.of()),
            "outside", new Peer(null, Map.of(), Map.of()));
    private static final Port POSTGRES = new Port("TCP", 5432, "sql");

    private final InMemoryModelFixture model = new InMemoryModelFixture();

    @BeforeEach
    void createServices() {
        service("web", """
                {"type": "LoadBalancer", "selector": {"app": "web"},
                 "ports": [{"port": 80, "targetPort": 8080}, {"port": 443, "targetPort": "https"}]}""");
        service("dns", """
                {"type": "NodePort", "selector": {"app": "dns"}, "ports": [{"port": 53, "protocol": "UDP"}]}""");
        service("db", """
                {"type": "ClusterIP", "selector": {"app": "db"}, "ports": [{"port": 5432}]}""");
        service("manual", """
                {"type": "NodePort", "ports": [{"port": 5432}]}""");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            web,     db,  TCP, 5432, sql,     true
            db,      web, TCP, 9090, metrics, true
            ingress, db,  TCP, 5432, sql,     true
            tenant,  db,  TCP, 5432, sql,     false
            outside, db,  TCP, 5432, sql,     false
            outside, web, TCP, 8080, http,    true
            tenant,  web, TCP, 8080, http,    true
            outside, web, TCP, 8443, https,   true
            outside, web, TCP, 80,   other,   false
            outside, web, UDP, 8080, http,    false
            tenant,  web, TCP, 9090, metrics, false
            outside, db,  TCP, 8080, http,    false
            outside, dns, UDP, 53,   dns,     true
            outside, dns, TCP, 53,   dns,     false
            """)
    void anIsolatedModelAdmitsItselfNonModelsAndExposedPorts(
            String from, String to, String protocol, int number, String name, boolean isAllowed) {
        NetworkPolicyEvaluator network = networkOf("{}");

        assertThat(network.allows(PEERS.get(from), PEERS.get(to), new Port(protocol, number, name)))
                .isEqualTo(isAllowed);
        assertThat(network.restrictsEgressOf(PEERS.get(to))).isFalse();
    }

    @Test
    void theModelsOwnChoiceOutranksTheOperatorsDefault() {
        assertThat(networkOf("{\"network\": \"open\"}").policies()).isEmpty();

        model.settings = new GuardRailSettings(ModelNetwork.OPEN, null);

        assertThat(networkOf("{}").policies()).isEmpty();
        assertThat(networkOf("{\"network\": \"isolated\"}").allows(PEERS.get("tenant"), PEERS.get("db"), POSTGRES))
                .isFalse();
    }

    @Test
    void anExposurePolicyAloneCutsOffNeitherTheModelNorTheIngress() {
        var withoutIsolation = new NetworkPolicyEvaluator(networkOf("{}").policies().stream()
                .filter(policy -> !policy.name().equals(NetworkPolicyRules.ISOLATION))
                .toList());

        assertThat(List.of("db", "ingress"))
                .allMatch(from -> withoutIsolation.allows(PEERS.get(from), PEERS.get("web"), POSTGRES));
    }

    private NetworkPolicyEvaluator networkOf(String guardRails) {
        model.create(guardRails);
        model.settle();
        return new NetworkPolicyEvaluator(model.objects.values().stream()
                .filter(object -> ResourceType.NETWORK_POLICY.describes(object.ref()))
                .toList());
    }

    private void service(String name, String spec) {
        model.put(ResourceType.SERVICE
                .named(name)
                .with("shop", "metadata", "namespace")
                .with(Json.read(spec, Map.class), "spec"));
    }
}
