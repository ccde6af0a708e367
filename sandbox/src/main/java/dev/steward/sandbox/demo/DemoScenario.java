package dev.steward.sandbox.demo;

import static java.util.Objects.requireNonNull;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.MigrationStatus.Outcome;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.host.ConditionPoller;
import dev.steward.sandbox.host.SandboxException;
import dev.steward.sandbox.juju.StandInController;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Takes a model through its whole life. Steward gets only events, and each report is checked against Kubernetes or a
 * controller.
 */
public final class DemoScenario {
    private static final String DB = "db";
    private static final String SITE = "site";
    private static final String GUARD_RAILS = """
            {"labels": {"tier": "gold"}, "quota": {"pods": "20"}, "limits": {"defaultRequest": {"memory": "16Mi"}},
             "network": "isolated", "secrets": [{"name": "admin", "generate": ["password"]}]}
            """;
    private static final String SPECIFICATION = """
            {"containers": [{"name": "db", "image": "registry.k8s.io/pause:3.10", "ports": [5432],
                             "mounts": {"data": "/var/lib/data"}}],
             "storage": [{"name": "data", "size": "1Gi"}]}
            """;

    private final EventAndReportClient platform;
    private final Consumer<String> out;
    private final ModelDriver model;
    private final ModelKubernetesObjectReader view;
    private final DemoManifests manifests;

    /** Prepares the scenario. {@code home} is the checkout or the release whose examples it deploys. */
    public DemoScenario(
            Path home,
            EventAndReportClient platform,
            KubernetesClient kubernetes,
            String modelName,
            Consumer<String> out) {
        this.manifests = DemoManifests.read(home, kubernetes);
        this.platform = platform;
        this.out = out;
        this.model = new ModelDriver(platform, modelName);
        this.view = new ModelKubernetesObjectReader(kubernetes, model.name());
    }

    /** Plays all steps, and throws {@link SandboxException} at the first one that fails. */
    public void play() {
        play(InetAddress.getLoopbackAddress());
    }

    /**
     * Plays all steps with the stand-in controllers listening on {@code host}, which the services must be able to
     * reach.
     */
    public void play(InetAddress host) {
        try (var source = StandInController.startOn(host);
                var target = StandInController.startOn(host)) {
            create(source);
            deploy(source);
            migrate(target, scaleDown());
            watchExternalController(source);
            deployManifests();
            upgradeManifests();
            retireAndRestore();
            destroy();
        }
    }

    private void create(StandInController source) {
        heading("1. Create the model " + model.name() + ", with guard rails");
        model.createWith(source.details(), GUARD_RAILS);
        model.await(ModelStatus.Status.AVAILABLE);
        check(
                "its namespace bears its UUID and its label",
                view.namespace()
                        .filter(namespace -> model.uuid()
                                .value()
                                .equals(namespace.getMetadata().getAnnotations().get("steward/model-uuid")))
                        .filter(namespace -> "gold"
                                .equals(namespace.getMetadata().getLabels().get("tier")))
                        .isPresent());
        check(
                "it has a quota of 20 pods, a LimitRange and a NetworkPolicy",
                view.all(ResourceQuota.class).stream()
                                .anyMatch(quota -> new Quantity("20")
                                        .equals(quota.getSpec().getHard().get("pods")))
                        && !view.all(LimitRange.class).isEmpty()
                        && !view.all(NetworkPolicy.class).isEmpty());
        check(
                "its Secret admin has a generated password",
                !view.secret("admin", "password").isEmpty());
    }

    private void deploy(StandInController source) {
        heading("2. Deploy db: 3 units with storage");
        model.deploy(DB, 3, SPECIFICATION);
        model.await(DB, ApplicationStatus.Status.ACTIVE);
        check("3 pods are ready", view.readyPods().size() == 3);
        check(
                "3 claims have volumes",
                view.names(PersistentVolumeClaim.class).size() == 3
                        && view.volumes().size() == 3);
        check("its Secret names the first controller", view.pointsAt(DB, source.details()));
    }

    private ApplicationStatus scaleDown() {
        heading("3. Scale db down to 1");
        model.scale(DB, 1);
        ApplicationStatus report = model.await(DB, ApplicationStatus.Status.ACTIVE);
        check("only the pod db-0 is left", view.names(Pod.class).equals(List.of("db-0")));
        check("all 3 claims are kept", view.names(PersistentVolumeClaim.class).size() == 3);
        return report;
    }

    private void migrate(StandInController target, ApplicationStatus db) {
        heading("4. Migrate the model to a second controller (both are stand-ins for Juju)");
        List<String> pods = view.uids(Pod.class);
        check("the model is locked", runPhase(Phase.QUIESCE, target).locked());
        AgentTag agent = AgentTag.of(db.name());
        target.addModel(model.uuid(), model.name());
        target.addAgent(model.uuid(), agent, requireNonNull(db.passwordHash()));
        runPhase(Phase.IMPORT, target);
        runPhase(Phase.VALIDATION, target);
        check(
                "the second controller saw the agent log in",
                target.logins(model.uuid()).contains(agent));
        runPhase(Phase.SUCCESS, target);
        check("its Secret names the second controller", view.pointsAt(DB, target.details()));
        check("the lock is lifted", !runPhase(Phase.DONE, target).locked());
        check("no pod was restarted", view.uids(Pod.class).equals(pods));
    }

    private MigrationStatus runPhase(Phase phase, StandInController target) {
        model.enterPhase("1", phase, target.details());
        MigrationStatus report = model.awaitMigration(phase + " to end", status -> status.outcome() != Outcome.PENDING);
        if (report.outcome() == Outcome.FAILED) {
            throw new SandboxException(phase + " failed: " + report.message());
        }
        return report;
    }

    private void watchExternalController(StandInController peer) {
        heading("5. Follow an external controller to a new address");
        Controller known = peer.details();
        platform.send(version ->
                new ExternalControllerAdded(known.uuid(), version, "east", known.addresses(), known.caCert()));
        awaitConnected(known);
        peer.advertise(List.of(peer.listen()));
        awaitConnected(peer.details());
        peer.stopListening(known.addresses().getFirst());
        check(
                "Steward is connected again once the old address has closed",
                ConditionPoller.until(Duration.ofSeconds(30), () -> peer.connections() > 0));
        platform.send(version -> new ExternalControllerRemoved(known.uuid(), version));
        platform.await(
                ExternalControllerStatus.class,
                known.uuid(),
                "its removal",
                report -> report.status() == ExternalControllerStatus.Status.REMOVED);
    }

    private void awaitConnected(Controller controller) {
        platform.await(
                ExternalControllerStatus.class,
                controller.uuid(),
                "a connection to the controller at " + controller.addresses(),
                report -> report.status() == ExternalControllerStatus.Status.CONNECTED
                        && report.addresses().equals(controller.addresses()));
    }

    private void deployManifests() {
        heading("6. Deploy site from the ordinary manifests in examples/tenant");
        rollOut(DemoManifests.IMAGE);
        check(
                "its ConfigMap, its Services and its Ingress exist",
                view.names(ConfigMap.class).contains("pages")
                        && view.names(Service.class).containsAll(List.of("frontend", "files"))
                        && view.names(Ingress.class).contains(SITE));
        check("its StatefulSet's claim has a volume", view.volumes().size() == 4);
    }

    private void upgradeManifests() {
        heading("7. Upgrade site to " + DemoManifests.NEWER_IMAGE);
        List<String> claims = view.uids(PersistentVolumeClaim.class);
        rollOut(DemoManifests.NEWER_IMAGE);
        check(
                "its claim is still the same",
                view.uids(PersistentVolumeClaim.class).equals(claims));
    }

    private void rollOut(String image) {
        model.deploy(SITE, null, manifests.specification(image));
        model.await(SITE, ApplicationStatus.Status.ACTIVE);
        check(
                "its Deployment's 2 pods and its StatefulSet's pod are ready on " + image,
                view.readyPods().stream()
                                .filter(pod -> runs(pod.getSpec(), image))
                                .count()
                        == 3);
        Job job = view.one(Job.class, "check-pages");
        check(
                "its Job has succeeded on " + image,
                runs(job.getSpec().getTemplate().getSpec(), image)
                        && Objects.equals(job.getStatus().getSucceeded(), 1));
    }

    private static boolean runs(PodSpec pod, String image) {
        return pod.getContainers().getFirst().getImage().equals(image);
    }

    private void retireAndRestore() {
        heading("8. Retire the model by mistake, to be erased in 30 days, and restore it");
        List<String> claims = view.uids(PersistentVolumeClaim.class);
        List<String> volumes = view.volumes();
        List<String> passwords = passwords();
        model.retire(Instant.now().plus(Duration.ofDays(30)).truncatedTo(ChronoUnit.SECONDS), ModelStorage.DESTROY);
        model.await(ModelStatus.Status.RETIRED);
        awaitApplications(ApplicationStatus.Status.SUSPENDED);
        check(
                "no pod runs",
                view.all(Pod.class).stream()
                        .allMatch(pod -> "Succeeded".equals(pod.getStatus().getPhase())));
        model.restore();
        model.await(ModelStatus.Status.AVAILABLE);
        awaitApplications(ApplicationStatus.Status.ACTIVE);
        check("its 4 pods are ready again", view.readyPods().size() == 4);
        check(
                "its claims and its volumes are the same",
                view.uids(PersistentVolumeClaim.class).equals(claims)
                        && view.volumes().equals(volumes));
        check(
                "its passwords are the same",
                !passwords.contains("") && passwords().equals(passwords));
    }

    private void awaitApplications(ApplicationStatus.Status status) {
        List.of(DB, SITE).forEach(application -> model.await(application, status));
    }

    private List<String> passwords() {
        return List.of(view.secret("admin", "password"), view.config(DB, "JUJU_K8S_APPLICATION_PASSWORD"));
    }

    private void destroy() {
        heading("9. Destroy the model: first without saying what becomes of its data, then with storage: destroy");
        model.destroy(null);
        model.await(ModelStatus.Status.BLOCKED);
        check(
                "nothing was touched",
                view.readyPods().size() == 4 && view.volumes().size() == 4);
        model.destroy(ModelStorage.DESTROY);
        model.await(ModelStatus.Status.REMOVED);
        check(
                "its namespace and its volumes are gone",
                view.namespace().isEmpty() && view.volumes().isEmpty());
    }

    private void heading(String text) {
        out.accept("");
        out.accept(text);
    }

    private void check(String expectation, boolean holds) {
        if (!holds) {
            throw new SandboxException("FAILED: " + expectation);
        }
        out.accept("  ok      " + expectation);
    }
}
