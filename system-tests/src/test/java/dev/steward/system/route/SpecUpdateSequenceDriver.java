package dev.steward.system.route;

import static dev.steward.system.support.SampleManifests.configMap;
import static dev.steward.system.support.SampleManifests.object;
import static org.awaitility.Awaitility.await;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.ThirdPartyClusterActions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/**
 * Drives the application {@code app} in a model of its own. Each thread has its own driver, and all share one Kafka
 * connection.
 */
final class SpecUpdateSequenceDriver {
    private static final ApplicationName NAME = new ApplicationName("app");
    private static final Duration POLL = Duration.ofMillis(300);

    private final SharedSandbox steward;
    private final ModelDriver model;
    private final int nodePort;
    private long version;

    /** Creates the model, with the Secret and the ConfigMap that generated pods use. */
    SpecUpdateSequenceDriver(SharedSandbox steward, int nodePort) {
        this.steward = steward;
        this.model = steward.newTrustedModel();
        this.nodePort = nodePort;
        synchronized (steward) {
            model.create(null);
        }
        await().pollInterval(POLL)
                .until(() -> SharedSandbox.view(model).namespace().isPresent());
        ThirdPartyClusterActions.create(
                model,
                configMap("theirs", "1") + "---\n" + object("v1", "Secret", "mine", "stringData: {key: a, other: b}"));
    }

    ModelDriver model() {
        return model;
    }

    void deploy(RandomApplicationSpec generated) {
        send(next ->
                new ApplicationDesired(model.uuid(), NAME, next, generated.scale(), generated.specification(nodePort)));
    }

    void scale(int scale) {
        send(next -> new ApplicationScaled(model.uuid(), NAME, next, scale));
    }

    void remove(ApplicationStorage storage) {
        send(next -> new ApplicationRemoved(model.uuid(), NAME, next, storage));
    }

    List<String> nodePortsIn(RandomApplicationSpec generated) {
        String json = Json.write(generated.specification(nodePort));
        return Stream.of(nodePort, nodePort + 1)
                .map(String::valueOf)
                .filter(json::contains)
                .toList();
    }

    /** Waits until the newest report is about the last event and passes the test. */
    ApplicationStatus awaitReport(String what, Predicate<ApplicationStatus> test) {
        try {
            return await().pollInterval(POLL)
                    .atMost(Duration.ofSeconds(90))
                    .until(
                            this::newest,
                            found -> found.filter(report ->
                                            EventAndReportClient.reflects(report, version) && test.test(report))
                                    .isPresent())
                    .orElseThrow();
        } catch (ConditionTimeoutException _) {
            throw new AssertionError("Waited in vain for " + what + " in " + model.name() + ". The last report: "
                    + newest().map(SpecUpdateSequenceDriver::summary).orElse("none"));
        }
    }

    static String summary(ApplicationStatus report) {
        return report.status() + " " + report.reason() + " " + report.message();
    }

    private Optional<ApplicationStatus> newest() {
        synchronized (steward) {
            return steward.reportsAbout(model.uuid() + "/" + NAME).reversed().stream()
                    .map(ApplicationStatus.class::cast)
                    .findFirst();
        }
    }

    private void send(LongFunction<Event> event) {
        synchronized (steward) {
            version = steward.platform().send(event);
        }
    }
}
