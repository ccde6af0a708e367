package dev.steward.minion.login;

import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.JujuClient;
import dev.steward.juju.JujuException;
import dev.steward.juju.Password;
import dev.steward.minion.migration.rules.LoginResult;
import dev.steward.minion.migration.rules.LoginResult.FailureKind;

/**
 * One agent's login to a migration's target, which the minion and a self-run agent make in the same way.
 *
 * @param nonce empty, unless the agent is a machine's
 */
public record AgentLogin(ModelUuid model, AgentTag agent, Password password, String nonce) {
    public LoginResult attempt(JujuClient juju, Controller target) throws InterruptedException {
        try {
            return new LoginResult.Passed(juju.validate(target, model, agent, password, nonce));
        } catch (JujuException e) {
            FailureKind kind = switch (e.kind()) {
                case TRY_AGAIN -> FailureKind.BUSY;
                case UNREACHABLE, PROTOCOL, REFUSED -> FailureKind.TRANSIENT;
                case CERTIFICATE, UNAUTHORIZED, NOT_SUPPORTED, WRONG_PEER, FORBIDDEN_ADDRESS -> FailureKind.REJECTED;
            };
            return new LoginResult.Failed(kind, e.reason(), e.getMessage());
        }
    }
}
