package dev.steward.system;
import dev.steward.events.report.Reason;

import static dev.steward.events.report.ModelStatus.Status.REMOVED;
import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.events.value.ModelStorage.RELEASE;
import static dev.steward.system.ApiProxy.about;
import static dev.steward.system.ApiProxy.writesAbout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.client.ReportFeed;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.Resource;
import dev.steward.sandbox.SuiteService;
import dev.steward.sandbox.demo.ManagedModel;
import dev.steward.sandbox.demo.Platform;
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
abstract class UndertakerKills {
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

    private record Stopped(ManagedModel model, String volume) {}

    private final ProxiedUndertaker undertaker;
    private final ApiProxy proxy;
    private final List<ApiProxy.Fault> holds = new ArrayList<>();
    private final List<ReportFeed.Entry> reports = new ArrayList<>();
    private final Map<Step, Stopped> stopped = new EnumMap<>(Step.class);

    @AutoClose
    private final Platform platform;

    private ManagedModel large;
    private ManagedModel swept;
    private ManagedModel forced;
    private ConfigMap held;
    private Instant deadline;

    UndertakerKills(ProxiedUndertaker undertaker) {
        this.undertaker = undertaker;
        this.proxy = undertaker.proxy();
        this.platform = new Platform(undertaker.sandbox().kafkaBootstrap(), reports::add);
    }

    @BeforeAll
    void kill() {
        stopALargeModelHalfway();
        Stream.of(Step.values()).forEach(this::stopAfter);
        swept = ProxiedUndertaker.model(platform);
        holds.add(proxy.hold(writesAbout(swept)));
        swept.forceDestroy(0, DESTROY);
        holds.forEach(hold -> hold.awaitHits(1));
        forceAStuckDestroy();

        undertaker.sandbox().stop(SuiteService.UNDERTAKER, true);
        holds.forEach(ApiProxy.Fault::drop);
        platform.send(_ -> new ModelDying(forced.uuid(), 1, false, null, DESTROY, null));
        undertaker.sandbox().restart(SuiteService.UNDERTAKER, true);
    }

    @ParameterizedTest
    @EnumSource
    void aDestroyEndsTheSameAfterAKillAtAnyStep(Step step) {
        ManagedModel model = stopped.get(step).model();
        String volume = stopped.get(step).volume();

        assertThat(model.await(REMOVED).leftovers()).containsExactly(new Resource("PersistentVolume", volume));
        assertThat(Belongings.policy(volume)).isEqualTo("Retain");
        assertThat(Suite.view(model).namespace()).isEmpty();
        assertThat(new Belongings(model).roles()).isEmpty();
    }

    @Test
    void theSweepCarriesOn() {
        assertThat(swept.awaitSwept().leftovers()).isEmpty();
        assertThat(Suite.view(swept).namespace()).isEmpty();
    }

    @Test
    void forceKeepsItsDeadlineAndAnOldGracefulRequestDoesNotUndoIt() {
        assertThat(forced.await(REMOVED).leftovers()).map(Resource::kind).containsExactly("Namespace");

        // A report's sequence is at least its creation time in microseconds.
        assertThat(reportsOf(forced).filter(report -> report.status() == REMOVED))
                .allMatch(report -> report.sequence() >= ChronoUnit.MICROS.between(Instant.EPOCH, deadline));
        assertThat(reportsOf(forced).map(ModelStatus::deadline).filter(Objects::nonNull))
                .containsOnly(deadline);
        Belongings.setFinalizers(held);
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
        assertThat(new Belongings(large).roles()).isEmpty();
    }

    private void stopALargeModelHalfway() {
        large = ProxiedUndertaker.model(platform);
        IntStream.range(0, MANY).parallel().forEach(new Belongings(large)::role);
        var requests = new AtomicInteger();
        var _ = proxy.refuse(about(large).and(_ -> requests.incrementAndGet() % 20 == 0), 429);
        holds.add(proxy.hold(about(large).and(_ -> requests.get() > MANY / 2)));
        large.destroy(DESTROY);
    }

    private void stopAfter(Step step) {
        ManagedModel model = ProxiedUndertaker.model(platform);
        var its = new Belongings(model);
        its.claim("data", null);
        its.claim("pending", "no-such-class");
        its.role(0);
        String volume = its.volumes(1).getFirst();
        Predicate<String> made = Pattern.compile(
                        step.request.replace("NAME", model.name().value()).replace("VOLUME", volume))
                .asMatchPredicate();
        holds.add(proxy.hold(about(model)
                .and(_ -> step == Step.ACCEPTED || !proxy.forwarded(made).isEmpty())));
        model.destroy(RELEASE);
        stopped.put(step, new Stopped(model, volume));
    }

    private void forceAStuckDestroy() {
        forced = ProxiedUndertaker.model(platform);
        held = new Belongings(forced).held();
        forced.destroy(DESTROY);
        forced.awaitModel("the namespace", it -> Reason.NAMESPACE_REMAINS.matches(it.reason()));
        forced.forceDestroy(15, DESTROY);
        deadline = forced.await(ModelStatus.Status.DESTROYING).deadline();
    }

    private Stream<ModelStatus> reportsOf(ManagedModel model) {
        return reports.stream()
                .map(ReportFeed.Entry::report)
                .filter(report -> report.key().equals(model.uuid().value()))
                .map(ModelStatus.class::cast);
    }
}
