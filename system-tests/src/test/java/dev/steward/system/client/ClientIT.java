package dev.steward.system.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.cli.CliException;
import dev.steward.events.codec.Json;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.CliRun;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SharedSandbox;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ClientIT {
    private final String name = SharedSandbox.freshName();

    @TempDir
    Path folder;

    @RunsConcurrently
    void aUserDeploysFromAFileFindsOutWhyADestroyIsStuckAndFixesIt() throws IOException {
        Path file = write(Files.readString(Path.of("../examples/shop.yaml"))
                .replace("shop", name)
                .replaceFirst("\n---", "\nresources: [{kind: offer, name: db}]\n---"));
        assertThat(CliRun.of("apply --dry-run -f", file).expectExit(0)).contains("/db: created (dry run)");
        assertThat(CliRun.of("apply --wait -f", file).expectExit(0))
                .contains("model " + name + ": created", "/web: active, 3/3 ready", "Done.");
        assertThat(CliRun.of("apply -o json -f", file).json().findValues("events"))
                .hasSize(3)
                .allMatch(JsonNode::isEmpty);
        assertThat(CliRun.of("scale --wait", name + "/web", 1).expectExit(0)).contains("active, 1/1 ready");
        assertThat(CliRun.of("status", name).expectExit(0))
                .containsPattern("db/1 +running")
                .doesNotContain("\033");
        assertThat(CliRun.of("remove --wait", name + "/web").expectExit(0)).contains("/web: removed");

        assertThat(CliRun.of("destroy --yes --wait", name).expectExit(CliException.FAILED))
                .contains("StorageChoiceNeeded", "`steward destroy " + name + " --storage release`");
        assertThat(CliRun.of("destroy --yes --storage destroy --wait-timeout 1s", name)
                        .expectExit(CliException.TIMED_OUT))
                .contains("Timed out waiting for the model " + name);
        await().untilAsserted(() -> assertThat(CliRun.of("why", name).expectExit(0))
                .containsPattern("offer +db +20.* is still there")
                .contains("steward remove " + name + " --resource offer db"));
        CliRun.of("remove", name, "--resource", "offer", "db").expectExit(0);
        assertThat(CliRun.of("destroy --wait", name).expectExit(0)).contains(": unchanged", "): removed");

        assertThat(SharedSandbox.kubernetes().namespaces().withName(name).get()).isNull();
        assertThat(CliRun.of("restore", name).expectExit(CliException.REFUSED)).contains("too late");
        assertThat(CliRun.of("history", name + "/web").expectExit(0))
                .containsSubsequence("desired, scale 3, nginx", "active, 3/3", "scaled to 1", "removed, storage keep")
                .doesNotContain("/db");
    }

    @RunsConcurrently
    void aModelStoresChangesWhileItIsSuspendedOrRetiredAndAppliesThemAfterwards() throws IOException {
        String definitions = """
                [{"kind": "Model", "name": "%s", "labels": {"tier": "gold"}},
                 {"kind": "Application", "model": "%1$s", "name": "db", "containers": [{"name": "db", "image": "example:1"}]}]
                """.formatted(name);
        CliRun.of("apply --wait -f", write(definitions)).expectExit(0);

        assertThat(CliRun.of("suspend --wait", name).expectExit(0)).contains("): suspended");
        assertThat(CliRun.of("scale --wait", name + "/db", 2).expectExit(0))
                .contains("Stored, but not applied yet.")
                .doesNotContain("Done.");
        assertThat(CliRun.of("resume --wait", name).expectExit(0)).contains("/db: active, 2/2 ready");

        assertThat(CliRun.of("destroy --yes --after 30d --wait", name).expectExit(0))
                .contains("): retired", "`steward restore " + name + "`")
                .containsPattern("in (29|30) days");
        assertThat(CliRun.of("apply --wait -f", write(definitions.replace("gold", "silver")))
                        .expectExit(0))
                .contains("changed; the model is retired", "Stored, but not applied yet.");
        assertThat(CliRun.of("restore --wait", name).expectExit(0)).contains("/db: active, 2/2 ready");
        assertThat(SharedSandbox.kubernetes()
                        .namespaces()
                        .withName(name)
                        .get()
                        .getMetadata()
                        .getLabels())
                .containsEntry("tier", "silver");
    }

    @RunsConcurrently
    @Tag("slow")
    void aMigrationIsAbortedWhenItFailsAndResumedWhenItWasInterrupted() throws IOException {
        try (var home = StandInController.start();
                var target = StandInController.start()) {
            CliRun.of("apply --wait -f", write("""
                    [{"kind": "Model", "name": "%s", "controller": %s},
                     {"kind": "Application", "model": "%1$s", "name": "db", "containers": [{"name": "db", "image": "example:1"}]}]
                    """.formatted(name, Json.write(home.details()))))
                    .expectExit(0);
            JsonNode db = CliRun.of("status -o json", name).json().at("/applications/0");
            var uuid = new ModelUuid(db.path("modelUuid").asString());
            var view = new ModelKubernetesObjectReader(SharedSandbox.kubernetes(), new ModelName(name));
            Path to = write(Json.write(target.details()));
            target.addModel(uuid, new ModelName(name));

            assertThat(CliRun.of("migrate", name, "--to", to).expectExit(CliException.FAILED))
                    .contains("VALIDATION failed", "was aborted");
            assertThat(CliRun.of("migrate", name, "--to", to, "--on-import", "exit 7")
                            .expectExit(CliException.FAILED))
                    .contains("exited with status 7")
                    .doesNotContain("VALIDATION");
            assertThat(CliRun.of("migrate --agent machine-0 --phase-timeout 2s", name, "--to", to)
                            .expectExit(CliException.TIMED_OUT))
                    .contains("Timed out in QUIESCE, waiting for ");
            target.addAgent(
                    uuid,
                    new AgentTag("application-db"),
                    db.path("passwordHash").asString());
            assertThat(CliRun.of("migrate --dry-run", name, "--to", to).expectExit(0))
                    .containsSubsequence("VALIDATION succeeded", "ABORTDONE succeeded", "Nothing has moved");
            assertThat(view.pointsAt("db", home.details())).isTrue();

            Path importing = folder.resolve("importing");
            Thread interrupted = Thread.startVirtualThread(() -> CliRun.of(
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
            assertThat(CliRun.of("migrate --dry-run", name, "--to", to).expectExit(CliException.REFUSED))
                    .contains("is in IMPORT");
            assertThat(CliRun.of("migrate", name, "--to", to).expectExit(0))
                    .containsSubsequence("IMPORT succeeded", "SUCCESS succeeded", "DONE succeeded")
                    .doesNotContain("QUIESCE");
            assertThat(view.pointsAt("db", target.details())).isTrue();
            assertThat(CliRun.of("migrate", name, "--to", to).expectExit(0)).contains("already moved");
        }
    }

    @RunsConcurrently
    void aDeadLetterIsShownCorrectedAndReplayed() throws Exception {
        String event = """
                {"specversion":"1.0","id":"1","source":"/test","type":"steward.model.created",\
                "data":{"modelUuid":"%s","version":1,"name":"%s","%2$s":1}}""".formatted(UUID.randomUUID(), name);
        SharedSandbox.topics().sendText("steward.models", null, event);
        String id = await().until(
                        () -> CliRun.of("dead-letters list -o json")
                                .json()
                                .valueStream()
                                .filter(letter ->
                                        letter.path("cause").asString().contains(name))
                                .findAny(),
                        Optional::isPresent)
                .orElseThrow()
                .path("id")
                .asString();

        assertThat(CliRun.of("dead-letters show", id).expectExit(0)).contains("steward.models-", event);
        assertThat(CliRun.of("dead-letters replay", id).expectExit(CliException.REFUSED))
                .contains("It would be parked again");
        CliRun.of("dead-letters replay", id, "-f", write(event.replace(",\"" + name + "\":1", "")))
                .expectExit(0);
        await().untilAsserted(() ->
                assertThat(CliRun.of("why", name).expectExit(0)).contains("available", "It waits for nothing."));

        assertThat(runWithInput("", "destroy").expectExit(CliException.REFUSED))
                .contains("This destroys the model " + name, "--after 30d", "`steward restore " + name, "give --yes");
        assertThat(runWithInput("yes\n", "destroy").expectExit(CliException.REFUSED))
                .contains("nothing was sent");
        assertThat(runWithInput(name + "\r\n", "release --wait").expectExit(0)).contains("): released");
        assertThat(CliRun.of("history", name).expectExit(0)).doesNotContain("dying");
    }

    @RunsConcurrently
    void anExternalControllerIsAppliedAndRemovedByItsAlias() throws IOException {
        try (var controller = StandInController.start()) {
            Path file = write(Json.write(controller.details())
                    .replaceFirst("\\{", "{\"kind\": \"ExternalController\", \"alias\": \"" + name + "\","));

            assertThat(CliRun.of("apply --wait -f", file).expectExit(0)).contains("): connected");
            assertThat(CliRun.of("apply -f", file).expectExit(0)).contains(name + ": unchanged");
            assertThat(CliRun.of("apply --prefix absent -f", file).expectExit(CliException.REFUSED))
                    .contains("has no topic absent.external-controllers");
            assertThat(CliRun.of("status --config", write("security.protocol=NONSENSE"))
                            .expectExit(CliException.FAILED))
                    .contains("security.protocol");
            assertThat(CliRun.of("remove --controller --wait", name).expectExit(0))
                    .contains(": removed\n");
        }
    }

    /**
     * Runs the command with this answer on standard input. Only one test may do so, because the JVM has only one
     * standard input.
     */
    private CliRun runWithInput(String answer, String command) {
        InputStream before = System.in;
        System.setIn(new ByteArrayInputStream(answer.getBytes(UTF_8)));
        try {
            return CliRun.of(command, name);
        } finally {
            System.setIn(before);
        }
    }

    private Path write(String content) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "file", ""), content);
    }
}
