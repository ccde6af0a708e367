package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.ERROR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Report;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.support.ChartRbac;
import dev.steward.system.support.FaultInjectingProxy;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests a provisioner that has the chart's rights, behind a proxy that refuses some of its calls. */
@Tag("slow")
class ProvisionerFaultIT {
    private static FaultInjectingProxy proxy;
    private static Sandbox sandbox;

    private final List<Report> reports = new ArrayList<>();
    private final EventAndReportClient platform =
            new EventAndReportClient(sandbox.kafkaBootstrap(), entry -> reports.add(entry.report()));
    private final ModelDriver model = new ModelDriver(platform, SharedSandbox.freshName());

    @BeforeAll
    static void start(@TempDir Path dir) throws Exception {
        proxy = new FaultInjectingProxy(SharedSandbox.kubernetes().getConfiguration());
        String account = SharedSandbox.freshName();
        Path kubeconfig = proxy.kubeconfig(dir, ChartRbac.token(account, ChartRbac.role(account, "provisioner")));
        sandbox = Sandbox.start(SharedSandbox.options("provisioner-faults")
                .withServices(Set.of(StewardService.PROVISIONER))
                .withKubeconfig(SharedSandbox.sandbox().cluster().kubeconfig())
                .withEnvironment(Map.of("KUBECONFIG", kubeconfig.toString())));
    }

    @AfterAll
    static void stop() throws Exception {
        sandbox.close();
        proxy.close();
    }

    @BeforeEach
    void deploy() {
        model.create(null);
        model.deploy("a", 1, SampleApplicationSpecs.PLAIN);
        model.await("a", ACTIVE);
    }

    @AfterEach
    void disconnect() {
        platform.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {404, 409})
    void aLastingRefusalIsReportedAndTriedEverMoreSlowly(int status) {
        FaultInjectingProxy.Fault fault = proxy.refuse(write("statefulsets"), status);
        model.deploy("a", 1, SampleApplicationSpecs.container("\"image\": \"example:2\""));

        assertThat(model.await("a", ERROR).message()).contains("StatefulSet a", "refused with " + status);
        assertThat(fault.hits()).isLessThan(20);

        fault.lift();
        model.await("a", ACTIVE);
    }

    @ParameterizedTest
    @ValueSource(ints = {409, 429, 503})
    void aShortRefusalChangesNoStatus(int status) {
        FaultInjectingProxy.Fault fault = proxy.refuse(write("statefulsets"), status);
        model.scale("a", 2);
        fault.awaitHits(2);
        fault.lift();

        model.await("a", ACTIVE);
        assertThat(reports)
                .filteredOn(report -> report.key().equals(model.uuid() + "/a"))
                .noneMatch(report -> ((ApplicationStatus) report).status() == ERROR);
    }

    @Test
    void scaleWorksWhileTheServerFailsOnAChange() {
        FaultInjectingProxy.Fault fault = proxy.refuse(write("services"), 500);
        model.deploy("a", 2, SampleApplicationSpecs.container("\"image\": \"example:1\", \"ports\": [80]"));

        model.awaitApplication("a", "2 units", report -> report.status() == ERROR && report.readyUnits() == 2);

        fault.lift();
        model.await("a", ACTIVE);
    }

    private Predicate<String> write(String resource) {
        return FaultInjectingProxy.writesAbout(model).and(request -> request.contains(resource));
    }
}
