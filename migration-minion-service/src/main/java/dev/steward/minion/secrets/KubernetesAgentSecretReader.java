package dev.steward.minion.secrets;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.JujuAgentPassword;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.InformerSelector;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.minion.migration.rules.AgentSecretControllerMatch;
import dev.steward.minion.migration.rules.MigrationPlan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lists the agents' Secrets from the API server, without a cache. */
@Component
class KubernetesAgentSecretReader implements AgentSecretReader {
    private final ClusterClient kubernetes;

    KubernetesAgentSecretReader(ClusterClient kubernetes) {
        this.kubernetes = kubernetes;
    }

    @Override
    public Map<AgentTag, AgentCredentials> read(ModelUuid model, MigrationPlan.ReadSecrets request)
            throws SecretsUnreadableException {
        var found = new HashMap<AgentTag, AgentCredentials>();
        try {
            for (ModelName namespace : request.namespaces()) {
                for (Map<String, String> fields : fieldSelectors(request.agents())) {
                    // The labels are needed, because an earlier or later model may have a namespace of the same name.
                    kubernetes.forEach(
                            new InformerSelector(
                                    ResourceType.SECRET, StewardLabels.of(model), fields, UnaryOperator.identity()),
                            namespace.value(),
                            secret -> agentOf(secret)
                                    .ifPresent(agent ->
                                            found.putIfAbsent(agent, credentialsIn(secret, request.expected()))));
                }
            }
        } catch (ClusterException e) {
            throw new SecretsUnreadableException(e.kind().reason(), e.getMessage(), e.retryAfter());
        }
        return found;
    }

    /** Returns one selector for each agent's Secret, or a single empty selector if all Secrets are wanted. */
    private static List<Map<String, String>> fieldSelectors(List<AgentTag> agents) {
        return agents.isEmpty()
                ? List.of(Map.of())
                : agents.stream()
                        .map(agent -> Map.of("metadata.name", ResourceNames.configSecret(applicationOf(agent))))
                        .toList();
    }

    private static Optional<AgentTag> agentOf(KubernetesObject secret) {
        return ResourceOwner.of(secret)
                .map(ResourceOwner::application)
                .filter(application ->
                        ResourceNames.configSecret(application).equals(secret.name()) && !secret.isTerminating())
                .map(AgentTag::of);
    }

    /** The minion answers only for applications, so each tag has this prefix. */
    private static ApplicationName applicationOf(AgentTag agent) {
        return new ApplicationName(agent.value().substring("application-".length()));
    }

    private static AgentCredentials credentialsIn(KubernetesObject secret, @Nullable Controller expected) {
        Map<String, Object> data = secret.at("data").fields();
        return new AgentCredentials(
                controllerIn(data, expected),
                JujuAgentConfigSecret.password(data).map(JujuAgentPassword::new).orElse(null));
    }

    private static AgentSecretControllerMatch controllerIn(Map<String, Object> data, @Nullable Controller expected) {
        if (expected != null && JujuAgentConfigSecret.pointsAt(data, expected)) {
            return AgentSecretControllerMatch.EXPECTED;
        }
        return JujuAgentConfigSecret.hasController(data)
                ? AgentSecretControllerMatch.OTHER
                : AgentSecretControllerMatch.NONE;
    }
}
