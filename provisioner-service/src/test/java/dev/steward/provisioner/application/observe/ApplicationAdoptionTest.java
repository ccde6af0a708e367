package dev.steward.provisioner.application.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.AdoptionConsent;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.KindHandlerClasspathScanner;
import dev.steward.provisioner.application.rules.ApplicationPlan;
import dev.steward.provisioner.application.rules.ApplicationPlanner;
import dev.steward.provisioner.application.rules.ApplicationProgress;
import dev.steward.provisioner.application.rules.ApplicationState;
import dev.steward.provisioner.application.rules.ApplicationWriteAction;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.LatestApplicationEvents;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.cache.InformerCacheIndex;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.JobKindHandler;
import dev.steward.provisioner.kinds.KindHandler;
import dev.steward.provisioner.kinds.KindHandlerRegistry;
import dev.steward.provisioner.kinds.ResourceOwnershipMarkers;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.GuardRailHistory;
import dev.steward.provisioner.model.rules.GuardRailState;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Runs the real observer and planner over a few objects, in a namespace that has the consent. */
class ApplicationAdoptionTest {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    private static final ModelUuid LIVING = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f11");
    private static final ModelUuid RELEASED = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f12");
    private static final ApplicationName SITE = new ApplicationName("site");
    private static final KindHandlerRegistry KINDS = KindHandlerClasspathScanner.scan();
    private static final KubernetesObject WEB = service("web");
    private static final KubernetesObject API = service("api");

    private final Map<ObjectRef, KubernetesObject> cluster = new HashMap<>();
    private KubernetesObject namespace = ResourceType.NAMESPACE
            .named("shop")
            .with(StewardLabels.of(MODEL), "metadata", "labels")
            .with(MODEL.value(), "metadata", "annotations", AdoptionConsent.ANNOTATION);

    @Test
    void onlyTheStatedObjectsAreTakenAndOnlyAfterADryRun() throws InterruptedException {
        put(WEB, API);

        assertThat(plan(WEB))
                .isEqualTo(new ApplicationPlan.Write(List.of(new ApplicationWriteAction.Adopt(WEB.ref())), true));
    }

    @Test
    void anAdoptionThatWasCutShortTakesTheRest() throws InterruptedException {
        put(labelled(WEB, MODEL, SITE), labelled(API, RELEASED, SITE));

        assertThat(plan(WEB, API))
                .isEqualTo(new ApplicationPlan.Write(List.of(new ApplicationWriteAction.Adopt(API.ref())), true));
    }

    @Test
    void withoutConsentTheMessageSaysHowToGiveIt() throws InterruptedException {
        namespace = namespace.with(Map.of(AdoptionConsent.RECORD, MODEL.value()), "metadata", "annotations");
        put(WEB);

        assertThat(obstacle(WEB).message()).endsWith(AdoptionConsent.advice("shop", MODEL));
    }

    @Test
    void whatALivingModelOrAControllerHasIsNotTakenAndNeitherIsTheRest() throws InterruptedException {
        for (KubernetesObject held : List.of(
                labelled(API, LIVING, SITE),
                labelled(API, MODEL, new ApplicationName("other")),
                API.with(List.of(Map.of("controller", true)), "metadata", "ownerReferences"),
                API.with("now", "metadata", "deletionTimestamp"))) {
            put(WEB, held);

            assertThat(obstacle(WEB, API).reason()).isEqualTo(Reason.NAME_TAKEN);
            assertThat(obstacle(WEB, API).describe()).contains("api").doesNotContain("kubectl");
        }
    }

    @Test
    void anotherAccountsTokenIsNotTaken() throws InterruptedException {
        KubernetesObject token = ResourceType.SECRET.named("token").with("kubernetes.io/service-account-token", "type");
        String account = "kubernetes.io/service-account.name";
        put(token.with("db", "metadata", "annotations", account));

        assertThat(obstacle(token.with("default", "metadata", "annotations", account))
                        .reason())
                .isEqualTo(Reason.NAME_TAKEN);
    }

    @Test
    void nothingIsTakenIfAnImmutableFieldDiffers() throws InterruptedException {
        put(WEB, API.with("None", "spec", "clusterIP"));

        assertThat(obstacle(WEB, API).reason()).isEqualTo(Reason.FIELD_IMMUTABLE);
    }

    @Test
    void anAdoptedJobCountsAsRunOnlyIfItHasTheStatedContent() {
        KindHandler jobs = KINDS.of(ResourceType.JOB);
        KubernetesObject stated = ResourceType.JOB.named("seed").with(2, "spec", "completions");

        assertThat(jobs.annotationsOnAdoption(jobs.render(stated), stated.with(6, "spec", "backoffLimit")))
                .containsValue(JobKindHandler.content(jobs.render(stated)));
        assertThat(jobs.annotationsOnAdoption(jobs.render(stated), stated.with(3, "spec", "completions")))
                .isEmpty();
    }

    private Condition obstacle(KubernetesObject... stated) throws InterruptedException {
        return ((ApplicationPlan.Report) plan(stated)).condition();
    }

    /** Returns the first step that does more than store the progress. */
    private ApplicationPlan plan(KubernetesObject... stated) throws InterruptedException {
        Specification specification = Json.read(Json.write(Map.of("objects", List.of(stated))), Specification.class);
        var desired = new DesiredApplication(
                MODEL,
                SITE,
                DesiredModel.UNKNOWN.with(new ModelCreated(MODEL, 1, new ModelName("shop"), false, null, null), true),
                NamespaceStatus.PENDING.with(GuardRailState.NONE
                        .with(GuardRailHistory.NONE.forVersion(1))
                        .after(List.of(), "", Instant.EPOCH)),
                LatestApplicationEvents.UNKNOWN.with(new ApplicationDesired(MODEL, SITE, 1, null, specification)),
                new OperatorPolicy(
                        List.of(),
                        List.of(),
                        "cluster-admin",
                        Set.of(KINDS.qualify("Service"), KINDS.qualify("Secret"))));
        // The cache is empty and watches nothing, so every read goes to the server.
        Object ports = Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ClusterApi.class, ClusterCache.class},
                (_, method, arguments) -> switch (method.getName()) {
                    case "get" ->
                        arguments[0] instanceof ResourceType type
                                ? find(type.ref((String) arguments[2]))
                                : Optional.empty();
                    case "isNamespaced" -> Optional.of(true);
                    case "indexed" -> List.of();
                    default -> false;
                });
        var cache = (ClusterCache) ports;
        ObservedApplication observed = new ApplicationObserver(
                        cache, new InformerCacheIndex(cache), KINDS, new SplittableRandom(0))
                .observe(
                        desired,
                        ApplicationProgress.NONE,
                        new CachingKubernetesObjectReader((ClusterApi) ports, cache, List.of()),
                        Set.of(MODEL, LIVING)::contains);
        ApplicationPlan first = ApplicationPlanner.plan(desired, ApplicationState.NONE, observed, Instant.EPOCH);
        return first instanceof ApplicationPlan.Store(ApplicationProgress next)
                ? ApplicationPlanner.plan(desired, ApplicationState.NONE.with(next), observed, Instant.EPOCH)
                : first;
    }

    private Optional<KubernetesObject> find(ObjectRef object) {
        return object.equals(namespace.ref()) ? Optional.of(namespace) : Optional.ofNullable(cluster.get(object));
    }

    private void put(KubernetesObject... objects) {
        for (KubernetesObject object : objects) {
            cluster.put(object.ref(), object.withAll(Map.of("namespace", "shop", "resourceVersion", "1"), "metadata"));
        }
    }

    private static KubernetesObject labelled(KubernetesObject object, ModelUuid model, ApplicationName application) {
        return ResourceOwnershipMarkers.on(object, model, application);
    }

    private static KubernetesObject service(String name) {
        return ResourceType.SERVICE.named(name).with(List.of(Map.of("port", 80)), "spec", "ports");
    }
}
