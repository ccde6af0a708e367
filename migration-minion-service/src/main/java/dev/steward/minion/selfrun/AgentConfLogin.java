package dev.steward.minion.selfrun;

import dev.steward.events.report.Reason;
import dev.steward.events.value.Controller;
import dev.steward.juju.JujuAgentPassword;
import dev.steward.juju.JujuClient;
import dev.steward.juju.conf.AgentConf;
import dev.steward.juju.conf.JujuAgentConfFiles;
import dev.steward.minion.login.MigrationTargetLogin;
import dev.steward.minion.migration.rules.AgentLoginResult;
import java.io.IOException;

/** Logs in with the credentials that {@code agent.conf} holds at that moment. */
record AgentConfLogin(JujuClient juju, JujuAgentConfFiles files) {
    /** Tries the file's passwords in order, for as long as the target rejects them as unauthorized. */
    AgentLoginResult attempt(Controller target) throws InterruptedException {
        AgentConf conf;
        try {
            conf = files.read();
        } catch (IOException e) {
            return AgentLoginResult.rejected(Reason.CONFIG_UNREADABLE, "Cannot read " + e.getMessage());
        }
        AgentLoginResult result = AgentLoginResult.rejected(Reason.NO_PASSWORD, "agent.conf holds no password");
        for (JujuAgentPassword password : conf.passwords()) {
            result = new MigrationTargetLogin(conf.model(), conf.tag(), password, conf.nonce()).attempt(juju, target);
            if (!(result instanceof AgentLoginResult.Failed failed && failed.reason() == Reason.UNAUTHORIZED)) {
                break;
            }
        }
        return result;
    }
}
