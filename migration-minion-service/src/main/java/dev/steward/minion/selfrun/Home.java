package dev.steward.minion.selfrun;

import dev.steward.juju.conf.AgentConf;
import dev.steward.juju.conf.ConfFiles;
import java.io.IOException;
import java.time.Clock;

/**
 * An agent's files. Having one means that the upgrade gate is open: they can all be read, and are in this release's
 * formats.
 *
 * @param conf as it was at the start
 */
record Home(ConfFiles files, AgentConf conf, MachineLock lock, Journal journal) {
    static Home open(ConfFiles files, AgentConf conf) throws IOException {
        Journal journal;
        MachineLock lock = MachineLock.join(files.dataDir(), files.agent(), Clock.systemUTC());
        try {
            journal = Journal.open(files.directory(), conf.model());
            if (files.isMissing()) {
                try (var _ = lock.acquire("copy the template")) {
                    // The template knows nothing of the migrations that the lost file had followed.
                    if (journal.memory().isPresent()) {
                        journal.store(journal.memory().orElseThrow().following(null));
                    }
                    files.createIfMissing();
                }
            }
        } catch (IOException e) {
            lock.close();
            throw e;
        }
        return new Home(files, conf, lock, journal);
    }
}
