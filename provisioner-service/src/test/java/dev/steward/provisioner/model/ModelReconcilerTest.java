package dev.steward.provisioner.model;

import static dev.steward.provisioner.model.InMemoryModelFixture.MODEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.spec.ModelNetwork;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelRunState;
import dev.steward.provisioner.application.ApplicationRepository;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.provisioner.model.rules.GuardRailSettings;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.WorkKey;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ModelReconcilerTest {
    @Test
    void aSuspensionWaitsForAnApplicationThatALostDatabaseDoesNotKnowAsDeployed() throws InterruptedException {
        var row = new ModelEntity(MODEL.value());
        row.updateWanted(model -> model.with(new ModelStateChanged(MODEL, 1, ModelRunState.SUSPENDED), true));
        var reconciler = new ModelReconciler(
                stub(ModelRepository.class, Map.of("findById", Optional.of(row))),
                stub(
                        ApplicationRepository.class,
                        Map.of("findDeployedIn", List.of(), "findNamesNotSuspendedFor", List.of("db"))),
                stub(ClusterApi.class, Map.of()),
                stub(ClusterCache.class, Map.of("isCurrent", true)),
                new OperatorPolicy(List.of(), List.of(), "cluster-admin", Set.of()),
                new GuardRailSettings(ModelNetwork.ISOLATED, null),
                Clock.systemUTC(),
                new Random(1));

        var outcome = reconciler.reconcile(stub(ReconcileContext.class, Map.of("key", WorkKey.of(MODEL))));

        assertThat(outcome.statements())
                .singleElement()
                .extracting(statement -> ((ModelWorkloads) statement).runState())
                .isEqualTo(new ModelWorkloads.ObeyedRunState(1, 0, List.of(new ApplicationName("db"))));
    }

    private static <T> T stub(Class<T> type, Map<String, Object> answers) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (_, method, _) -> answers.get(method.getName())));
    }
}
