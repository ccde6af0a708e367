package dev.steward.system;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.ERROR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Report;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.SuiteService;
import dev.steward.sandbox.demo.ManagedModel;
import dev.steward.sandbox.demo.Platform;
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
    private static ApiProxy proxy;
    private static Sandbox sandbox;

    private final List<Report> reports = new ArrayList<>();
    private final Platform platform = new Platform(sandbox.kafkaBootstrap(), entry -> reports.add(entry.report()));
    private final ManagedModel model = new ManagedModel(platform, Suite.freshName());

    @BeforeAll
    static void start(@TempDir Path dir) throws Exception {
        proxy = new ApiProxy(Suite.kubernetes().getConfiguration());
        String account = Suite.freshName();
        Path kubeconfig = proxy.kubeconfig(dir, Rights.token(account, Rights.role(account, "provisioner")));
        sandbox = Sandbox.start(Suite.options("provisioner-faults")
                .withServices(Set.of(SuiteService.PROVISIONER))
                .withKubeconfig(Suite.sandbox().cluster().kubeconfig())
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
        model.deploy("a", 1, Specifications.PLAIN);
        model.await("a", ACTIVE);
    }

    @AfterEach
    void disconnect() {
        platform.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {404, 409})
    void aLastingRefusalIsReportedAndTriedEverMoreSlowly(int status) {
        ApiProxy.Fault fault = proxy.refuse(write("statefulsets"), status);
        model.deploy("a", 1, Specifications.container("\"image\": \"example:2\""));

        assertThat(model.await("a", ERROR).message()).contains("StatefulSet a", "refused with " + status);
        assertThat(fault.hits()).isLessThan(20);

        fault.lift();
        model.await("a", ACTIVE);
    }

    @ParameterizedTest
    @ValueSource(ints = {409, 429, 503})
    void aShortRefusalChangesNoStatus(int status) {
        ApiProxy.Fault fault = proxy.refuse(write("statefulsets"), status);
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
        ApiProxy.Fault fault = proxy.refuse(write("services"), 500);
        model.deploy("a", 2, Specifications.container("\"image\": \"example:1\", \"ports\": [80]"));

        model.awaitApplication("a", "2 units", report -> report.status() == ERROR && report.readyUnits() == 2);

        fault.lift();
        model.await("a", ACTIVE);
    }

    private Predicate<String> write(String resource) {
        return ApiProxy.writesAbout(model).and(request -> request.contains(resource));
    }
}
