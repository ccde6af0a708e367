package dev.steward.system.model;

import static dev.steward.events.report.ModelStatus.Status.REMOVED;
import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.events.value.ModelStorage.RELEASE;
import static dev.steward.system.support.FaultInjectingProxy.about;
import static dev.steward.system.support.FaultInjectingProxy.writesAbout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.client.StatusReportTopicReader;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.Resource;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.support.FaultInjectingProxy;
import dev.steward.system.support.ModelKubernetesObjectFactory;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.api.model.ConfigMap;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Pauses one model at each step of a destroy, kills the undertaker once, and checks how each destroy ends. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class UndertakerKillScenarios {
    private static final int MANY = 2000;
    private static final Pattern LEFT = Pattern.compile("objects left: (\\d+)");

    /** The steps of a destroy with {@code release}, each with the request that makes it. */
    enum Step {
        ACCEPTED(""),
        VOLUME_RETAINED("PATCH /api/v1/persistentvolumes/VOLUME.*"),
        ROLE_DELETED("DELETE .*/clusterroles/NAME.*"),
        NEW_CLAIMS_STOPPED("POST /api/v1/namespaces/NAME/resourcequotas.*"),
        PENDING_CLAIM_DELETED("DELETE /api/v1/namespaces/NAME/persistentvolumeclaims/.*"),
        NAMESPACE_DELETED("DELETE /api/v1/namespaces/NAME[ ?].*");

        private final String request;

        Step(String request) {
            this.request = request;
        }
    }

    private record Stopped(ModelDriver model, String volume) {}

    private final ProxiedUndertaker undertaker;
    private final FaultInjectingProxy proxy;
    private final List<FaultInjectingProxy.Fault> holds = new ArrayList<>();
    private final List<StatusReportTopicReader.Entry> reports = new ArrayList<>();
    private final Map<Step, Stopped> stopped = new EnumMap<>(Step.class);

    @AutoClose
    private final EventAndReportClient platform;

    private ModelDriver large;
    private ModelDriver swept;
    private ModelDriver forced;
    private ConfigMap held;
    private Instant deadline;

    UndertakerKillScenarios(ProxiedUndertaker undertaker) {
        this.undertaker = undertaker;
        this.proxy = undertaker.proxy();
        this.platform = new EventAndReportClient(undertaker.sandbox().kafkaBootstrap(), reports::add);
    }

    @BeforeAll
    void kill() {
        stopALargeModelHalfway();
        Stream.of(Step.values()).forEach(this::stopAfter);
        swept = ProxiedUndertaker.createAvailableModel(platform);
        holds.add(proxy.hold(writesAbout(swept)));
        swept.forceDestroy(0, DESTROY);
        holds.forEach(hold -> hold.awaitHits(1));
        forceAStuckDestroy();

        undertaker.sandbox().stop(StewardService.UNDERTAKER, true);
        holds.forEach(FaultInjectingProxy.Fault::drop);
        platform.send(_ -> new ModelDying(forced.uuid(), 1, false, null, DESTROY, null));
        undertaker.sandbox().restart(StewardService.UNDERTAKER, true);
    }

    @ParameterizedTest
    @EnumSource
    void aDestroyEndsTheSameAfterAKillAtAnyStep(Step step) {
        ModelDriver model = stopped.get(step).model();
        String volume = stopped.get(step).volume();

        assertThat(model.await(REMOVED).leftovers()).containsExactly(new Resource("PersistentVolume", volume));
        assertThat(ModelKubernetesObjectFactory.reclaimPolicy(volume)).isEqualTo("Retain");
        assertThat(SharedSandbox.view(model).namespace()).isEmpty();
        assertThat(new ModelKubernetesObjectFactory(model).clusterRoles()).isEmpty();
    }

    @Test
    void theSweepResumesAfterAKill() {
        assertThat(swept.awaitSwept().leftovers()).isEmpty();
        assertThat(SharedSandbox.view(swept).namespace()).isEmpty();
    }

    @Test
    void forceKeepsItsDeadlineAndAnOldGracefulRequestDoesNotUndoIt() {
        assertThat(forced.await(REMOVED).leftovers()).map(Resource::kind).containsExactly("Namespace");

        // A report's sequence is at least its creation time in microseconds.
        assertThat(reportsOf(forced).filter(report -> report.status() == REMOVED))
                .allMatch(report -> report.sequence() >= ChronoUnit.MICROS.between(Instant.EPOCH, deadline));
        assertThat(reportsOf(forced).map(ModelStatus::deadline).filter(Objects::nonNull))
                .containsOnly(deadline);
        ModelKubernetesObjectFactory.setFinalizers(held);
    }

    @Test
    void manyObjectsAreCountedDownThroughThrottlingAndNoneIsDeletedTwice() {
        assertThat(large.await(REMOVED).leftovers()).isEmpty();

        assertThat(reportsOf(large)
                        .flatMap(report -> LEFT.matcher(report.message()).results())
                        .map(match -> Integer.valueOf(match.group(1)))
                        .distinct())
                .hasSizeGreaterThan(5)
                .startsWith(MANY)
                .isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(proxy.forwarded(writesAbout(large))).hasSize(MANY + 1).doesNotHaveDuplicates();
        assertThat(new ModelKubernetesObjectFactory(large).clusterRoles()).isEmpty();
    }

    private void stopALargeModelHalfway() {
        large = ProxiedUndertaker.createAvailableModel(platform);
        IntStream.range(0, MANY).parallel().forEach(new ModelKubernetesObjectFactory(large)::createClusterRole);
        var requests = new AtomicInteger();
        var _ = proxy.refuse(about(large).and(_ -> requests.incrementAndGet() % 20 == 0), 429);
        holds.add(proxy.hold(about(large).and(_ -> requests.get() > MANY / 2)));
        large.destroy(DESTROY);
    }

    private void stopAfter(Step step) {
        ModelDriver model = ProxiedUndertaker.createAvailableModel(platform);
        var factory = new ModelKubernetesObjectFactory(model);
        factory.createClaim("data", null);
        factory.createClaim("pending", "no-such-class");
        factory.createClusterRole(0);
        String volume = factory.awaitBoundVolumes(1).getFirst();
        Predicate<String> made = Pattern.compile(
                        step.request.replace("NAME", model.name().value()).replace("VOLUME", volume))
                .asMatchPredicate();
        holds.add(proxy.hold(about(model)
                .and(_ -> step == Step.ACCEPTED || !proxy.forwarded(made).isEmpty())));
        model.destroy(RELEASE);
        stopped.put(step, new Stopped(model, volume));
    }

    private void forceAStuckDestroy() {
        forced = ProxiedUndertaker.createAvailableModel(platform);
        held = new ModelKubernetesObjectFactory(forced).createHeldConfigMap();
        forced.destroy(DESTROY);
        forced.awaitModel("the namespace", it -> Reason.NAMESPACE_REMAINS.matches(it.reason()));
        forced.forceDestroy(15, DESTROY);
        deadline = forced.await(ModelStatus.Status.DESTROYING).deadline();
    }

    private Stream<ModelStatus> reportsOf(ModelDriver model) {
        return reports.stream()
                .map(StatusReportTopicReader.Entry::report)
                .filter(report -> report.key().equals(model.uuid().value()))
                .map(ModelStatus.class::cast);
    }
}
