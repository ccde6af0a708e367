package dev.steward.juju.conf;

import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** One agent's {@code agent.conf}, with its template and its previous version. Change them under the machine lock. */
public record JujuAgentConfFiles(Path dataDir, AgentTag agent) {
    private static final int MAX_BYTES = 1 << 20;

    public Path directory() {
        return dataDir.resolve("agents").resolve(agent.value());
    }

    public Path current() {
        return directory().resolve("agent.conf");
    }

    /** Returns whether {@code agent.conf} is absent. An unreadable file or a broken link does not count as absent. */
    public boolean isMissing() {
        return Files.notExists(current(), LinkOption.NOFOLLOW_LINKS);
    }

    public AgentConf read() throws IOException {
        return read(current());
    }

    /** Reads {@code agent.conf} or, if that is missing, the template. It changes no file. */
    public AgentConf readOrTemplate() throws IOException {
        if (!isMissing()) {
            return read();
        }
        Path template = directory().resolve("template-agent.conf");
        if (Files.notExists(template)) {
            throw new InvalidAgentConfException(directory() + " has neither agent.conf nor template-agent.conf");
        }
        return read(template);
    }

    public void createIfMissing() throws IOException {
        if (isMissing()) {
            AtomicFileWriter.write(current(), readOrTemplate().text());
        }
    }

    /** Writes the controller to the file, which is read again first because the agent's program may have changed it. A
     * repeated call writes nothing, so {@code agent.conf.previous} still has the earlier controller. */
    public void pointAt(Controller controller) throws IOException {
        AgentConf before = read();
        AgentConf after = before.pointingAt(controller);
        if (!after.text().equals(before.text())) {
            AtomicFileWriter.write(directory().resolve("agent.conf.previous"), before.text());
            AtomicFileWriter.write(current(), after.text());
        }
    }

    private AgentConf read(Path file) throws IOException {
        try {
            if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()
                    || Files.size(file) > MAX_BYTES) {
                throw new InvalidAgentConfException("it must be a file of at most 1 MiB");
            }
            AgentConf conf = AgentConf.parse(Files.readString(file));
            if (!conf.tag().equals(agent)) {
                throw new InvalidAgentConfException("its tag is " + conf.tag() + ", not " + agent);
            }
            return conf;
        } catch (CharacterCodingException _) {
            throw new InvalidAgentConfException(file + ": it is not saved as UTF-8");
        } catch (InvalidAgentConfException e) {
            throw new InvalidAgentConfException(file + ": " + e.getMessage());
        }
    }
}
