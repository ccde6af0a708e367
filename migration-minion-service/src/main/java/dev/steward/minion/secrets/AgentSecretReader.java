package dev.steward.minion.secrets;

import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ModelUuid;
import dev.steward.minion.migration.rules.MigrationPlan;
import java.util.Map;

/** The minion's port to Kubernetes, which reads the config Secrets of a model's applications. */
public interface AgentSecretReader {
    /** Returns the credentials in each requested Secret that exists, is not being deleted and belongs to the model. */
    Map<AgentTag, AgentCredentials> read(ModelUuid model, MigrationPlan.ReadSecrets request)
            throws SecretsUnreadableException;
}
