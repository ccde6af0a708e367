package dev.steward.juju.conf;

import dev.steward.events.InvalidEventException;
import dev.steward.events.SafeText;
import dev.steward.events.value.Address;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.JujuAgentPassword;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The content of an {@code agent.conf}. Keys that Steward has no use for are kept as they are. */
public final class AgentConf {
    private static final String FORMAT = "# format 2.0";
    private static final Pattern VERSION =
            Pattern.compile("[0-9]{1,9}\\.[0-9]{1,9}(\\.|-[a-z]+)[0-9]{1,9}(\\.[0-9]{1,9})?");

    private final String text;
    private final AgentTag tag;
    private final ModelUuid model;
    private final ControllerUuid controller;
    private final List<JujuAgentPassword> passwords;
    private final String nonce;
    private final String logging;

    private AgentConf(String text) throws InvalidAgentConfException {
        if (!text.lines().findFirst().orElse("").strip().equals(FORMAT)) {
            throw new InvalidAgentConfException("its first line must be \"" + FORMAT + "\"");
        }
        YamlMapping yaml = YamlMapping.parse(text);
        this.text = text;
        tag = required(yaml, "tag", "", AgentTag::new);
        model = required(yaml, "model", "model-", ModelUuid::new);
        controller = required(yaml, "controller", "controller-", ControllerUuid::new);
        required(yaml, "upgradedToVersion", "", AgentConf::version);
        passwords = Stream.of(yaml.text("apipassword"), yaml.text("oldpassword"))
                .filter(password -> !password.isEmpty())
                .distinct()
                .map(JujuAgentPassword::new)
                .toList();
        nonce = yaml.text("nonce");
        String override = yaml.text("values", "LOGGING_OVERRIDE");
        logging = override.isEmpty() ? yaml.text("loggingconfig") : override;
    }

    /** Parses the file. A byte order mark is dropped, and CRLF becomes LF. */
    public static AgentConf parse(String text) throws InvalidAgentConfException {
        return new AgentConf(text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n"));
    }

    public AgentTag tag() {
        return tag;
    }

    public ModelUuid model() {
        return model;
    }

    public ControllerUuid controller() {
        return controller;
    }

    /** Returns the passwords in the order in which to try them. */
    public List<JujuAgentPassword> passwords() {
        return passwords;
    }

    public String nonce() {
        return nonce;
    }

    /** Returns the log levels in Juju's notation, such as {@code <root>=WARNING;juju.worker=DEBUG}. */
    public String logging() {
        return logging;
    }

    /** Returns a copy with the target's UUID, CA and addresses. */
    public AgentConf pointingAt(Controller target) throws InvalidAgentConfException {
        YamlMapping yaml = YamlMapping.parse(text);
        yaml.set("controller", "controller-" + target.uuid());
        yaml.set("cacert", target.caCert());
        yaml.set("apiaddresses", target.addresses().stream().map(Address::value).toList());
        return new AgentConf(FORMAT + "\n" + yaml.render());
    }

    /** Returns the whole file, including the passwords. */
    public String text() {
        return text;
    }

    private static <T> T required(YamlMapping yaml, String key, String prefix, Function<String, T> read)
            throws InvalidAgentConfException {
        String value = yaml.text(key);
        if (value.isEmpty()) {
            throw new InvalidAgentConfException(key + " is missing");
        }
        // YAML may have joined the next line to this value, and that line can hold a password.
        if (value.chars().anyMatch(Character::isWhitespace)) {
            throw new InvalidAgentConfException(key + " must be one word");
        }
        if (!value.startsWith(prefix)) {
            throw new InvalidAgentConfException(key + " must begin with \"" + prefix + "\"");
        }
        String rest = value.substring(prefix.length());
        try {
            return read.apply(rest);
        } catch (InvalidEventException e) {
            // The value is not quoted, because an editing mistake can put a password under any key.
            throw new InvalidAgentConfException(key + ": " + e.problem().replace(SafeText.quoted(rest), "its value"));
        }
    }

    private static String version(String text) {
        if (!VERSION.matcher(text).matches()) {
            throw new InvalidEventException(
                    SafeText.quoted(text) + " is not a version of Juju such as 3.6.0 or 2.9-beta1");
        }
        return text;
    }
}
