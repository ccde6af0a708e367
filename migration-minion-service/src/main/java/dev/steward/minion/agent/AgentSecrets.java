package dev.steward.minion.agent;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.Password;
import dev.steward.kubernetes.AgentSecret;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.Names;
import dev.steward.kubernetes.Owner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.WatchScope;
import dev.steward.minion.model.Findings;
import dev.steward.minion.model.Findings.Pointing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The config Secrets of a model's applications, as they were read once. The minion never writes them. */
public final class AgentSecrets {
    public static final AgentSecrets NONE = new AgentSecrets(Map.of());

    /** Holds each Secret's {@code data}. */
    private final Map<AgentTag, Map<String, Object>> secrets;

    private AgentSecrets(Map<AgentTag, Map<String, Object>> secrets) {
        this.secrets = secrets;
    }

    /** A Secret counts only if it has the model's labels, since an earlier or later model may have the same name. */
    public static AgentSecrets read(
            ClusterClient kubernetes, ModelUuid model, List<ModelName> namespaces, List<AgentTag> only) {
        var secrets = new HashMap<AgentTag, Map<String, Object>>();
        List<Map<String, String>> selections = only.isEmpty()
                ? List.of(Map.of())
                : only.stream()
                        .map(agent -> Map.of("metadata.name", Names.configSecret(application(agent))))
                        .toList();
        for (ModelName namespace : namespaces) {
            for (Map<String, String> fields : selections) {
                kubernetes.forEach(
                        new WatchScope(ResourceType.SECRET, Labels.of(model), fields, UnaryOperator.identity()),
                        namespace.value(),
                        secret -> agentOf(secret)
                                .ifPresent(agent -> secrets.putIfAbsent(
                                        agent, secret.at("data").fields())));
            }
        }
        return new AgentSecrets(secrets);
    }

    public Findings.Secrets comparedWith(@Nullable Controller controller) {
        return new Findings.Secrets(secrets.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, entry -> pointing(entry.getValue(), controller))));
    }

    Optional<Password> password(AgentTag agent) {
        return Optional.ofNullable(secrets.get(agent))
                .flatMap(AgentSecret::password)
                .map(Password::new);
    }

    private static Optional<AgentTag> agentOf(KubernetesObject secret) {
        return Owner.of(secret)
                .map(Owner::application)
                .filter(application -> Names.configSecret(application).equals(secret.name()) && !secret.isTerminating())
                .map(AgentTag::of);
    }

    /** The minion answers only for applications. */
    private static ApplicationName application(AgentTag agent) {
        return new ApplicationName(agent.value().substring("application-".length()));
    }

    private static Pointing pointing(Map<String, Object> secret, @Nullable Controller controller) {
        if (controller != null && AgentSecret.pointsAt(secret, controller)) {
            return Pointing.AT_THE_MODELS;
        }
        return AgentSecret.hasController(secret) ? Pointing.ELSEWHERE : Pointing.NOWHERE;
    }
}
