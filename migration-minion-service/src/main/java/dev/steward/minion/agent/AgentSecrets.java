package dev.steward.minion.agent;

import static java.util.stream.Collectors.toMap;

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
import dev.steward.minion.model.Findings;
import dev.steward.minion.model.Findings.Pointing;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The config Secrets of a model's applications, as they were read once. The minion never writes them. */
public final class AgentSecrets {
    public static final AgentSecrets NONE = new AgentSecrets(Map.of());

    private final Map<AgentTag, Secret> secrets;

    private AgentSecrets(Map<AgentTag, Secret> secrets) {
        this.secrets = secrets;
    }

    public static AgentSecrets read(
            ClusterClient kubernetes, ModelUuid model, ModelName namespace, List<AgentTag> only) {
        var secrets = new HashMap<AgentTag, Secret>();
        List<Secret> listed = only.isEmpty()
                ? kubernetes.list(Secret.class, namespace, Labels.of(model))
                : kubernetes.listOf(
                        Secret.class,
                        namespace,
                        model,
                        only.stream().map(AgentSecrets::application).toList());
        for (Secret secret : listed) {
            Labels.application(secret)
                    .filter(application -> Names.configSecret(application)
                                    .equals(secret.getMetadata().getName())
                            && !secret.isMarkedForDeletion())
                    .ifPresent(application -> secrets.put(AgentTag.of(application), secret));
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

    /** The minion answers only for applications. */
    private static ApplicationName application(AgentTag agent) {
        return new ApplicationName(agent.value().substring("application-".length()));
    }

    private static Pointing pointing(Secret secret, @Nullable Controller controller) {
        if (controller != null && AgentSecret.pointsAt(secret, controller)) {
            return Pointing.AT_THE_MODELS;
        }
        return AgentSecret.hasController(secret) ? Pointing.ELSEWHERE : Pointing.NOWHERE;
    }
}
