package dev.steward.minion.selfrun;

import dev.steward.juju.conf.AgentConf;
import dev.steward.juju.conf.JujuAgentConfFiles;
import java.io.IOException;
import java.time.Clock;

/**
 * An agent's files in Juju's data directory. Opening them checks that all are readable and in this release's formats.
 *
 * @param conf the content of {@code agent.conf} when the agent started
 */
record AgentDataDir(
        JujuAgentConfFiles confFiles, AgentConf conf, MachineFileLock machineLock, AgentStateFile stateFile) {
    static AgentDataDir open(JujuAgentConfFiles confFiles, AgentConf conf) throws IOException {
        AgentStateFile stateFile;
        MachineFileLock lock = MachineFileLock.join(confFiles.dataDir(), confFiles.agent(), Clock.systemUTC());
        try {
            stateFile = AgentStateFile.open(confFiles.directory(), conf.model());
            if (confFiles.isMissing()) {
                try (var _ = lock.acquire("copy the template")) {
                    // The template may name an old controller, so the last migration must be applied to the copy again.
                    if (stateFile.state().isPresent()) {
                        stateFile.store(stateFile.state().orElseThrow().withAppliedMove(null));
                    }
                    confFiles.createIfMissing();
                }
            }
        } catch (IOException e) {
            lock.close();
            throw e;
        }
        return new AgentDataDir(confFiles, conf, lock, stateFile);
    }
}
