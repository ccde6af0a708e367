package dev.steward.minion.login;

import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.JujuAgentPassword;
import dev.steward.juju.JujuClient;
import dev.steward.juju.JujuException;
import dev.steward.minion.migration.rules.AgentLoginResult;
import dev.steward.minion.migration.rules.AgentLoginResult.FailureKind;

/**
 * One agent's login to a migration's target, which the minion and a self-run agent make in the same way.
 *
 * @param nonce empty, unless the agent is a machine's
 */
public record MigrationTargetLogin(ModelUuid model, AgentTag agent, JujuAgentPassword password, String nonce) {
    public AgentLoginResult attempt(JujuClient juju, Controller target) throws InterruptedException {
        try {
            return new AgentLoginResult.Passed(juju.validate(target, model, agent, password, nonce));
        } catch (JujuException e) {
            FailureKind kind = switch (e.kind()) {
                case TRY_AGAIN -> FailureKind.BUSY;
                case UNREACHABLE, PROTOCOL, REFUSED -> FailureKind.TRANSIENT;
                case CERTIFICATE, UNAUTHORIZED, NOT_SUPPORTED, WRONG_PEER, FORBIDDEN_ADDRESS -> FailureKind.REJECTED;
            };
            return new AgentLoginResult.Failed(kind, e.reason(), e.getMessage());
        }
    }
}
