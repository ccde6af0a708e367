package dev.steward.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Message;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Json;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.ControllerAddressWatch;
import dev.steward.juju.JujuAgentPassword;
import dev.steward.juju.JujuClient;
import dev.steward.juju.JujuConnectionLimits;
import dev.steward.juju.JujuException;
import dev.steward.juju.conf.AgentConf;
import dev.steward.juju.conf.InvalidAgentConfException;
import dev.steward.juju.conf.JujuAgentConfFiles;
import dev.steward.sandbox.juju.StandInController;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks that any input is either accepted or refused with one printable line. The JVM's heap has 256 MB. */
class FuzzTest {
    private static final String SECRET = "hunter2-secret";
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    private static final AgentTag AGENT = new AgentTag("application-db");

    private interface Attempt {
        /** Tries one damaged input, and returns the message if it is refused. */
        Optional<String> make(Random random) throws Exception;
    }

    @Test
    void aDamagedEventIsRefusedOrSurvivesARoundTrip() throws IOException {
        var samples = new ArrayList<String>();
        try (Stream<Path> files = Files.list(Path.of("../common-events/examples"))) {
            for (Path file : files.sorted().toList()) {
                samples.add(Files.readString(file));
            }
        }
        fuzz(3000, random -> {
            try {
                Message data = Codec.decode(FuzzInputMutator.of(samples.get(random.nextInt(samples.size())), random))
                        .data();
                assertThat(Json.read(Json.write(data), data.getClass())).isEqualTo(data);
                return Optional.empty();
            } catch (InvalidEventException e) {
                return Optional.of(e.getMessage());
            }
        });
    }

    @Test
    void aDamagedAgentConfIsRefusedOrCanStillBeRepointed(@TempDir Path dataDir) throws IOException {
        var files = new JujuAgentConfFiles(dataDir, AGENT);
        Files.createDirectories(files.directory());
        String sample = """
                # format 2.0
                tag: application-db
                controller: controller-00000000-0000-4000-8000-000000000001
                model: model-%s
                upgradedToVersion: 3.6.0
                apipassword: %s
                apiaddresses:
                - 192.0.2.1:17070
                jobs: [JobHostUnits]
                values:
                  LOGGING_OVERRIDE: <root>=DEBUG
                  NAMESPACE: shop
                """.formatted(MODEL, SECRET);
        Controller target;
        try (var controller = StandInController.start()) {
            target = controller.details();
        }
        fuzz(1000, random -> {
            Files.write(files.current(), FuzzInputMutator.of(sample, random));
            AgentConf before;
            try {
                before = files.read();
            } catch (InvalidAgentConfException e) {
                return Optional.of(e.getMessage());
            }
            // If the agent accepts a file, it must also be able to write a migration's result into it.
            AgentConf after = before.pointingAt(target);
            assertThat(after.controller()).isEqualTo(target.uuid());
            assertThat(after.passwords()).isEqualTo(before.passwords());
            return Optional.empty();
        });
    }

    @Test
    void aDamagedControllerReplyIsAcceptedOrRefusedAtOnce() {
        try (var controller = StandInController.start();
                var juju = JujuClient.create(JujuConnectionLimits.DEFAULT)) {
            controller.addModel(MODEL, new ModelName("shop"));
            controller.addAgent(MODEL, AGENT, StandInController.passwordHash(SECRET));
            fuzz(150, random -> {
                int damaged = 1 + random.nextInt(3);
                controller.intercept((request, reply) -> Optional.of(
                        request.path("request-id").asInt() == damaged
                                ? new String(FuzzInputMutator.of(reply.toString(), random), UTF_8)
                                : reply.toString()));
                try {
                    if (random.nextBoolean()) {
                        juju.validate(controller.details(), MODEL, AGENT, new JujuAgentPassword(SECRET));
                    } else {
                        try (ControllerAddressWatch watch = juju.watch(controller.details())) {
                            watch.next();
                        }
                    }
                    return Optional.empty();
                } catch (JujuException e) {
                    assertThat(e.kind())
                            .as("refused at once, not after a time limit")
                            .isNotEqualTo(JujuException.Kind.UNREACHABLE);
                    return Optional.of(e.getMessage());
                }
            });
            await().until(() -> controller.connections() == 0);
        }
    }

    private static void fuzz(int tries, Attempt attempt) {
        int refused = 0;
        for (int seed = 0; seed < tries * FuzzInputMutator.SCALE; seed++) {
            try {
                Optional<String> refusal = attempt.make(new Random(new SplittableRandom(seed).nextLong()));
                refusal.ifPresent(message -> assertThat(message)
                        .isNotBlank()
                        .hasSizeLessThan(2000)
                        .doesNotContain(SECRET)
                        .doesNotContainPattern("[\\p{Cc}\\p{Cs}]"));
                refused += refusal.isPresent() ? 1 : 0;
            } catch (Exception | Error e) {
                throw new AssertionError("With the seed " + seed + ": " + e, e);
            }
        }
        assertThat(refused)
                .as("refusals, beside inputs that were taken")
                .isStrictlyBetween(tries * FuzzInputMutator.SCALE / 2, tries * FuzzInputMutator.SCALE);
    }
}
