package dev.steward.system.installation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.MessageType;
import dev.steward.events.Topic;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Report;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.command.SandboxCommand;
import dev.steward.sandbox.demo.DemoScenario;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.sandbox.host.ExecutableFinder;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("It reads all of the sandbox's reports and files")
class EndToEndIT {
    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    @Test
    void theDemoPassesAndProducesEveryTypeOfReport() {
        int before = steward.reportsAbout("").size();

        new DemoScenario(
                        SandboxCommand.home(),
                        steward.platform(),
                        SharedSandbox.kubernetes(),
                        SharedSandbox.freshName(),
                        _ -> {})
                .play();

        assertThat(steward.reportsAbout("").stream().skip(before).map(MessageType::of))
                .containsAll(Stream.of(MessageType.values())
                        .filter(type -> type.topic().kind() == Topic.Kind.REPORT)
                        .toList());
    }

    @Test
    @Tag("slow")
    void aKillOfEveryServiceChangesNothingAndReportsNothing() {
        ModelDriver model = steward.newModel();
        model.create(null);
        model.deploy("db", 2, SampleApplicationSpecs.WITH_STORAGE);
        model.await(ModelStatus.Status.AVAILABLE);
        model.await("db", ApplicationStatus.Status.ACTIVE);
        List<String> objects = await().during(Duration.ofSeconds(1)).until(() -> versions(model), stable());
        List<Report> reports = steward.reportsAbout(model.uuid());

        Stream.of(StewardService.values())
                .parallel()
                .forEach(service -> SharedSandbox.sandbox().restart(service, true));
        // This model's events are handled after all keys that the restart has woken.
        ModelDriver later = steward.newModel();
        later.create(null);
        later.deploy("db", 1, SampleApplicationSpecs.PLAIN);
        later.await(ModelStatus.Status.AVAILABLE);
        later.await("db", ApplicationStatus.Status.ACTIVE);

        assertThat(versions(model)).isEqualTo(objects);
        assertThat(steward.reportsAbout(model.uuid())).isEqualTo(reports);
    }

    @Test
    void noPasswordReachesATopicALogOrTheDatabase() throws Exception {
        ModelDriver model = steward.newModel();
        try (var target = StandInController.start()) {
            model.create(target.details());
            model.deploy("db", 1, SampleApplicationSpecs.PLAIN);
            String hash = model.await("db", ApplicationStatus.Status.ACTIVE).passwordHash();
            target.addModel(model.uuid(), model.name());
            model.enterPhase("1", Phase.VALIDATION, target.details());
            model.await(MigrationStatus.Outcome.FAILED);
            String password = SharedSandbox.view(model).config("db", "JUJU_K8S_APPLICATION_PASSWORD");
            assertThat(StandInController.passwordHash(password)).isEqualTo(hash);

            assertThat(filesHolding(model.uuid().value()))
                    .anyMatch(file -> file.startsWith("kafka"))
                    .anyMatch(file -> file.startsWith("postgres"));
            assertThat(filesHolding(password)).isEmpty();
            assertThat(filesHolding(Base64.getEncoder().encodeToString(password.getBytes(UTF_8))))
                    .isEmpty();
            String databasePassword = SharedSandbox.sandbox().databaseUrl().replaceAll(".*password=", "");
            assertThat(filesHolding(databasePassword)).containsExactly(Path.of("postgres", "password"));
        }
    }

    @Test
    void theClientPrintsAModelsLatestReports() throws Exception {
        ModelDriver model = steward.newModel();
        model.create(null);
        model.deploy("db", 1, SampleApplicationSpecs.PLAIN);
        model.await(ModelStatus.Status.AVAILABLE);
        model.await("db", ApplicationStatus.Status.ACTIVE);

        Process client = new ProcessBuilder(
                        ExecutableFinder.java().toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        "dev.steward.cli.StewardCli",
                        "status",
                        model.name().value(),
                        "--bootstrap",
                        SharedSandbox.sandbox().kafkaBootstrap())
                .redirectErrorStream(true)
                .start();

        assertThat(client.inputReader(UTF_8)
                        .lines()
                        .map(line -> line.replaceAll(" +", " ").replaceFirst(" [0-9.]{7,}$", "")))
                .containsSubsequence(
                        model.name() + " available 1/1 " + model.uuid(),
                        model.name() + "/db active 1/1",
                        "db/0 running");
        assertThat(client.waitFor()).isZero();
    }

    private static List<String> versions(ModelDriver model) {
        ModelKubernetesObjectReader view = SharedSandbox.view(model);
        Stream<HasMetadata> objects = Stream.<Class<? extends HasMetadata>>of(
                        StatefulSet.class,
                        Pod.class,
                        Secret.class,
                        io.fabric8.kubernetes.api.model.Service.class,
                        ServiceAccount.class)
                .flatMap(kind -> view.all(kind).stream());
        return Stream.concat(view.namespace().stream(), objects)
                .map(object -> object.getMetadata().getResourceVersion())
                .toList();
    }

    private static <T> Predicate<T> stable() {
        var last = new AtomicReference<T>();
        return value -> value.equals(last.getAndSet(value));
    }

    /** Searches Kafka's segments, PostgreSQL's files with its write-ahead log, and the logs. */
    private static List<Path> filesHolding(String text) throws IOException {
        Path root = SharedSandbox.storedFiles();
        var found = new ArrayList<Path>();
        for (String folder : List.of("kafka", "postgres", "logs")) {
            try (Stream<Path> files = Files.walk(root.resolve(folder))) {
                for (Path file : files.filter(Files::isRegularFile)
                        .filter(path -> !path.toString().endsWith("index"))
                        .toList()) {
                    if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(text)) {
                        found.add(root.relativize(file));
                    }
                }
            }
        }
        return found;
    }
}
