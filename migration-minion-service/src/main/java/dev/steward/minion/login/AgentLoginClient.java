package dev.steward.minion.login;

import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.JujuAgentPassword;
import dev.steward.minion.migration.rules.AgentLoginResult;
import java.util.Map;

/** The minion's port to Juju controllers, which logs in to a migration's target as the agents would. */
public interface AgentLoginClient {
    /** Logs in once as each agent, and returns a result for each. An interrupt cancels all the logins. */
    Map<AgentTag, AgentLoginResult> logIn(
            Controller target, ModelUuid model, Map<AgentTag, JujuAgentPassword> passwords) throws InterruptedException;
}
