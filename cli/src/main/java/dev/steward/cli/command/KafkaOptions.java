package dev.steward.cli.command;

import dev.steward.cli.CliException;
import dev.steward.cli.file.CliInputFileParser;
import dev.steward.client.KafkaConnection;
import dev.steward.client.request.StewardClient;
import dev.steward.events.Topic;
import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.util.HashMap;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say how to reach Kafka. */
final class KafkaOptions {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    @Spec(Spec.Target.MIXEE)
    CommandSpec spec = CommandSpec.create();

    @Option(
            names = "--bootstrap",
            paramLabel = "HOST:PORT",
            order = 90,
            defaultValue = "${env:STEWARD_KAFKA_BOOTSTRAP}",
            description = "Kafka's address. Default: STEWARD_KAFKA_BOOTSTRAP.")
    @Nullable
    String bootstrap;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            order = 91,
            defaultValue = "${env:STEWARD_KAFKA_CONFIG}",
            description = "Properties for Kafka's clients, such as TLS and SASL. Default: STEWARD_KAFKA_CONFIG.")
    @Nullable
    String config;

    @Option(
            names = "--prefix",
            paramLabel = "PREFIX",
            order = 92,
            defaultValue = "${env:STEWARD_TOPICS_PREFIX:-steward}",
            description = "The topics' prefix. Default: STEWARD_TOPICS_PREFIX, or steward.")
    String prefix = Topic.DEFAULT_PREFIX;

    KafkaConnection connection() {
        var settings = new HashMap<String, String>();
        if (config != null && !config.isBlank()) {
            var properties = new Properties();
            try {
                properties.load(new StringReader(CliInputFileParser.text(config)));
            } catch (IOException | IllegalArgumentException e) {
                throw CliException.refused(config + ": cannot read: " + e.getMessage());
            }
            properties.forEach((name, value) -> settings.put(name.toString(), value.toString()));
        }
        if (bootstrap != null && !bootstrap.isBlank()) {
            settings.put("bootstrap.servers", bootstrap);
        }
        if (!settings.containsKey("bootstrap.servers")) {
            throw new ParameterException(
                    spec.commandLine(), "Give Kafka's address with --bootstrap or STEWARD_KAFKA_BOOTSTRAP.");
        }
        return new KafkaConnection(settings, prefix, TIMEOUT);
    }

    /** Returns a client that has read these topics to their end. */
    StewardClient open(Set<Topic.Kind> kinds) {
        var client = new StewardClient(connection(), kinds);
        try {
            client.catchUp();
            return client;
        } catch (RuntimeException e) {
            client.close();
            throw e;
        }
    }
}
