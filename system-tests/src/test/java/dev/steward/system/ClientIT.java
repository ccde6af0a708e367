package dev.steward.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.cli.Stop;
import dev.steward.events.codec.Json;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.sandbox.demo.ModelView;
import dev.steward.sandbox.juju.StandInController;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ClientIT {
    private final String name = Suite.freshName();

    @TempDir
    Path folder;

    @SideBySide
    void aUserDeploysFromAFileFindsOutWhyADestroyIsStuckAndMendsThat() throws IOException {
        Path file = write(Files.readString(Path.of("../examples/shop.yaml"))
                .replace("shop", name)
                .replaceFirst("\n---", "\nresources: [{kind: offer, name: db}]\n---"));
        assertThat(CommandRun.of("apply --dry-run -f", file).ending(0)).contains("/db: created (dry run)");
        assertThat(CommandRun.of("apply --wait -f", file).ending(0))
                .contains("model " + name + ": created", "/web: active, 3/3 ready", "Done.");
        assertThat(CommandRun.of("apply -o json -f", file).json().findValues("events"))
                .hasSize(3)
                .allMatch(JsonNode::isEmpty);
        assertThat(CommandRun.of("scale --wait", name + "/web", 1).ending(0)).contains("active, 1/1 ready");
        assertThat(CommandRun.of("status", name).ending(0))
                .containsPattern("db/1 +running")
                .doesNotContain("\033");
        assertThat(CommandRun.of("remove --wait", name + "/web").ending(0)).contains("/web: removed");

        assertThat(CommandRun.of("destroy --yes --wait", name).ending(Stop.FAILED))
                .contains("StorageChoiceNeeded", "`steward destroy " + name + " --storage release`");
        assertThat(CommandRun.of("destroy --yes --storage destroy --wait-timeout 1s", name)
                        .ending(Stop.TIMED_OUT))
                .contains("Timed out waiting for the model " + name);
        await().untilAsserted(() -> assertThat(CommandRun.of("why", name).ending(0))
                .containsPattern("offer +db +20.* is still there")
                .contains("steward remove " + name + " --resource offer db"));
        CommandRun.of("remove", name, "--resource", "offer", "db").ending(0);
        assertThat(CommandRun.of("destroy --wait", name).ending(0)).contains(": unchanged", "): removed");

        assertThat(Suite.kubernetes().namespaces().withName(name).get()).isNull();
        assertThat(CommandRun.of("history", name + "/web").ending(0))
                .containsSubsequence("desired, scale 3, nginx", "active, 3/3", "scaled to 1", "removed, storage keep")
                .doesNotContain("/db");
    }

    @SideBySide
    @Tag("slow")
    void aMigrationIsAbortedWhenItFailsAndResumedWhenItWasInterrupted() throws IOException {
        try (var home = StandInController.start();
                var target = StandInController.start()) {
            CommandRun.of("apply --wait -f", write("""
                    [{"kind": "Model", "name": "%s", "controller": %s},
                     {"kind": "Application", "model": "%1$s", "name": "db", "containers": [{"name": "db", "image": "example:1"}]}]
                    """.formatted(name, Json.write(home.details()))))
                    .ending(0);
            JsonNode db = CommandRun.of("status -o json", name).json().at("/applications/0");
            var uuid = new ModelUuid(db.path("modelUuid").asString());
            var view = new ModelView(Suite.kubernetes(), new ModelName(name));
            Path to = write(Json.write(target.details()));
            target.addModel(uuid, new ModelName(name));

            assertThat(CommandRun.of("migrate", name, "--to", to).ending(Stop.FAILED))
                    .contains("VALIDATION failed", "was aborted");
            assertThat(CommandRun.of("migrate", name, "--to", to, "--on-import", "exit 7")
                            .ending(Stop.FAILED))
                    .contains("exited with status 7")
                    .doesNotContain("VALIDATION");
            assertThat(CommandRun.of("migrate --agent machine-0 --phase-timeout 2s", name, "--to", to)
                            .ending(Stop.TIMED_OUT))
                    .contains("Timed out in QUIESCE, waiting for ");
            target.addAgent(
                    uuid,
                    new AgentTag("application-db"),
                    db.path("passwordHash").asString());
            assertThat(CommandRun.of("migrate --dry-run", name, "--to", to).ending(0))
                    .containsSubsequence("VALIDATION succeeded", "ABORTDONE succeeded", "Nothing has moved");
            assertThat(view.pointsAt("db", home.details())).isTrue();

            Path importing = folder.resolve("importing");
            Thread interrupted = Thread.startVirtualThread(() -> CommandRun.of(
                    "migrate",
                    name,
                    "--to",
                    to,
                    "--on-import",
                    "touch '" + importing + "'; while [ -e '" + importing + "' ]; do sleep 0.1; done"));
            await().until(() -> Files.exists(importing));
            interrupted.interrupt();
            await().until(() -> !interrupted.isAlive());
            Files.delete(importing);
            assertThat(CommandRun.of("migrate --dry-run", name, "--to", to).ending(Stop.REFUSED))
                    .contains("is in IMPORT");
            assertThat(CommandRun.of("migrate", name, "--to", to).ending(0))
                    .containsSubsequence("IMPORT succeeded", "SUCCESS succeeded", "DONE succeeded")
                    .doesNotContain("QUIESCE");
            assertThat(view.pointsAt("db", target.details())).isTrue();
            assertThat(CommandRun.of("migrate", name, "--to", to).ending(0)).contains("already moved");
        }
    }

    @SideBySide
    void aDeadLetterIsShownMendedAndReplayed() throws Exception {
        String event = """
                {"specversion":"1.0","id":"1","source":"/test","type":"steward.model.created",\
                "data":{"modelUuid":"%s","version":1,"name":"%s","%2$s":1}}""".formatted(UUID.randomUUID(), name);
        Suite.topics().sendText("steward.models", null, event);
        String id = await().until(
                        () -> CommandRun.of("dead-letters list -o json")
                                .json()
                                .valueStream()
                                .filter(letter ->
                                        letter.path("cause").asString().contains(name))
                                .findAny(),
                        Optional::isPresent)
                .orElseThrow()
                .path("id")
                .asString();

        assertThat(CommandRun.of("dead-letters show", id).ending(0)).contains("steward.models-", event);
        assertThat(CommandRun.of("dead-letters replay", id).ending(Stop.REFUSED))
                .contains("It would be parked again");
        CommandRun.of("dead-letters replay", id, "-f", write(event.replace(",\"" + name + "\":1", "")))
                .ending(0);
        await().untilAsserted(() ->
                assertThat(CommandRun.of("why", name).ending(0)).contains("available", "It waits for nothing."));

        assertThat(answering("", "destroy").ending(Stop.REFUSED))
                .contains("This destroys the model " + name, "give --yes");
        assertThat(answering("yes\n", "destroy").ending(Stop.REFUSED)).contains("nothing was sent");
        assertThat(answering(name + "\r\n", "release --wait").ending(0)).contains("): released");
        assertThat(CommandRun.of("history", name).ending(0)).doesNotContain("dying");
    }

    @SideBySide
    void anExternalControllerIsAppliedAndRemovedByItsAlias() throws IOException {
        try (var controller = StandInController.start()) {
            Path file = write(Json.write(controller.details())
                    .replaceFirst("\\{", "{\"kind\": \"ExternalController\", \"alias\": \"" + name + "\","));

            assertThat(CommandRun.of("apply --wait -f", file).ending(0)).contains("): connected");
            assertThat(CommandRun.of("apply -f", file).ending(0)).contains(name + ": unchanged");
            assertThat(CommandRun.of("apply --prefix absent -f", file).ending(Stop.REFUSED))
                    .contains("has no topic absent.external-controllers");
            assertThat(CommandRun.of("status --config", write("security.protocol=NONSENSE"))
                            .ending(Stop.FAILED))
                    .contains("security.protocol");
            assertThat(CommandRun.of("remove --controller --wait", name).ending(0))
                    .contains(": removed\n");
        }
    }

    /**
     * Runs the command with this answer on standard input. Only one test may do so, because the JVM has only one
     * standard input.
     */
    private CommandRun answering(String answer, String command) {
        InputStream before = System.in;
        System.setIn(new ByteArrayInputStream(answer.getBytes(UTF_8)));
        try {
            return CommandRun.of(command, name);
        } finally {
            System.setIn(before);
        }
    }

    private Path write(String content) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "file", ""), content);
    }
}
