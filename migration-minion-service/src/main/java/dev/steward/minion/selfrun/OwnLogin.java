package dev.steward.minion.selfrun;

import dev.steward.events.value.Controller;
import dev.steward.juju.JujuClient;
import dev.steward.juju.JujuException;
import dev.steward.juju.Password;
import dev.steward.juju.conf.AgentConf;
import dev.steward.juju.conf.ConfFiles;
import dev.steward.minion.agent.Logins;
import dev.steward.minion.model.Login;
import java.io.IOException;

/** Logs in with what the agent's file holds now. */
record OwnLogin(JujuClient juju, ConfFiles files) {
    Login attempt(Controller target) throws InterruptedException {
        AgentConf conf;
        try {
            conf = files.read();
        } catch (IOException e) {
            return new Login.Failed(Login.Result.REJECTED, "ConfigUnreadable", "Cannot read " + e.getMessage());
        }
        Login result = new Login.Failed(Login.Result.REJECTED, "NoPassword", "agent.conf holds no password");
        for (Password password : conf.passwords()) {
            try {
                return new Login.Passed(juju.validate(target, conf.model(), conf.tag(), password, conf.nonce()));
            } catch (JujuException e) {
                result = Logins.failure(e);
                if (e.kind() != JujuException.Kind.UNAUTHORIZED) {
                    break;
                }
            }
        }
        return result;
    }
}
