package dev.steward.minion.selfrun;

import dev.steward.events.report.Reason;
import dev.steward.events.value.Controller;
import dev.steward.juju.JujuClient;
import dev.steward.juju.Password;
import dev.steward.juju.conf.AgentConf;
import dev.steward.juju.conf.AgentConfFiles;
import dev.steward.minion.login.AgentLogin;
import dev.steward.minion.migration.rules.LoginResult;
import java.io.IOException;

/** Logs in with the credentials that {@code agent.conf} holds at that moment. */
record AgentConfLogin(JujuClient juju, AgentConfFiles files) {
    /** Tries the file's passwords in order, for as long as the target rejects them as unauthorized. */
    LoginResult attempt(Controller target) throws InterruptedException {
        AgentConf conf;
        try {
            conf = files.read();
        } catch (IOException e) {
            return LoginResult.rejected(Reason.CONFIG_UNREADABLE, "Cannot read " + e.getMessage());
        }
        LoginResult result = LoginResult.rejected(Reason.NO_PASSWORD, "agent.conf holds no password");
        for (Password password : conf.passwords()) {
            result = new AgentLogin(conf.model(), conf.tag(), password, conf.nonce()).attempt(juju, target);
            if (!(result instanceof LoginResult.Failed failed && failed.reason() == Reason.UNAUTHORIZED)) {
                break;
            }
        }
        return result;
    }
}
