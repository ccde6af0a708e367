package dev.steward.provisioner.application.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.Address;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.KindHandlerClasspathScanner;
import dev.steward.provisioner.application.rules.ApplicationPlan;
import dev.steward.provisioner.application.rules.ApplicationPlanner;
import dev.steward.provisioner.application.rules.ApplicationProgress;
import dev.steward.provisioner.application.rules.ApplicationWriteAction;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.LatestApplicationEvents;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.cache.InformerCacheIndex;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** The model's name has passed to another model, and a late create has left the application's Secret in that namespace. */
class ApplicationObserverTest {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    private static final ModelUuid OTHER_MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f11");
    private static final ApplicationName DB = new ApplicationName("db");

    private final Controller controller;
    private final DesiredApplication desired;

    ApplicationObserverTest() throws IOException {
        controller = new Controller(
                new ControllerUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f12"),
                List.of(new Address("192.0.2.1")),
                Files.readString(Path.of("../common-events/src/test/resources/home-ca.pem")));
        desired = new DesiredApplication(
                MODEL,
                DB,
                DesiredModel.UNKNOWN.with(
                        new ModelCreated(MODEL, 1, new ModelName("shop"), false, controller, null), true),
                NamespaceStatus.PENDING,
                LatestApplicationEvents.UNKNOWN,
                new OperatorPolicy(List.of(), List.of(), "cluster-admin", Set.of()));
    }

    @Test
    void aSecretLeftInAnotherModelsNamespaceIsRepointed() throws InterruptedException {
        KubernetesObject secret = secret(MODEL, null);

        assertThat(ApplicationPlanner.mandatoryWrite(desired, observe(secret)))
                .contains(new ApplicationPlan.Write(
                        List.of(new ApplicationWriteAction.Repoint(secret.ref(), controller)), false));
    }

    @Test
    void nothingElseIsObservedInAnotherModelsNamespace() throws InterruptedException {
        assertThat(observe(secret(MODEL, controller)).objects()).isEmpty();
        assertThat(observe(secret(OTHER_MODEL, null)).objects()).isEmpty();
    }

    private ObservedApplication observe(KubernetesObject secret) throws InterruptedException {
        Map<String, KubernetesObject> byName = Map.of(
                "shop",
                ResourceType.NAMESPACE.named("shop").with(StewardLabels.of(OTHER_MODEL), "metadata", "labels"),
                secret.name(),
                secret);
        // The cache is empty and watches nothing, so every read goes to the server.
        Object ports = Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ClusterApi.class, ClusterCache.class},
                (_, method, arguments) -> switch (method.getName()) {
                    case "get" ->
                        method.getDeclaringClass() == ClusterApi.class
                                ? Optional.ofNullable(byName.get((String) arguments[2]))
                                : Optional.empty();
                    case "isNamespaced" -> Optional.of(true);
                    default -> false;
                });
        var cache = (ClusterCache) ports;
        return new ApplicationObserver(
                        cache,
                        new InformerCacheIndex(cache),
                        KindHandlerClasspathScanner.scan(),
                        new SplittableRandom(0))
                .observe(
                        desired,
                        ApplicationProgress.NONE,
                        new CachingKubernetesObjectReader((ClusterApi) ports, cache, List.of()),
                        _ -> true);
    }

    private static KubernetesObject secret(ModelUuid model, Controller pointsAt) {
        return ResourceType.SECRET
                .named(ResourceNames.configSecret(DB))
                .withAll(Map.of("labels", StewardLabels.of(model, DB), "resourceVersion", "1"), "metadata")
                .with(JujuAgentConfigSecret.data(model, DB, "password", pointsAt), "data");
    }
}
