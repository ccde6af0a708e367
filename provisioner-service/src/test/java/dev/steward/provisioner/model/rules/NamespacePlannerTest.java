package dev.steward.provisioner.model.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.AdoptionConsent;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.rules.ObjectSyncState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NamespacePlannerTest {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    private static final ModelName SHOP = new ModelName("shop");
    private static final ModelName OTHER = new ModelName("other");
    private static final DesiredModel ALIVE =
            DesiredModel.UNKNOWN.with(new ModelCreated(MODEL, 5, SHOP, false, null, null), true);
    private static final KubernetesObject MANIFEST = NamespaceManifest.of(ALIVE.created(), false, null);
    private static final KubernetesObject IN_SYNC = ResourceMatcher.DEFAULT.stamped(MANIFEST);
    private static final ObservedNamespaces NOTHING = cached(null);

    @Test
    void aCachedNamespaceThatNeedsNoWriteIsReportedWithoutACall() {
        assertThat(plan(ALIVE, cached(IN_SYNC)))
                .isEqualTo(new NamespacePlan.KeepGuardRails(status(ObjectSyncState.IN_SYNC), IN_SYNC, List.of()));
    }

    @Test
    void aWriteRestsOnAReadFromTheServer() {
        assertThat(plan(ALIVE, cached(MANIFEST))).isEqualTo(new NamespacePlan.Observe(SHOP));
        assertThat(plan(ALIVE, cached(MANIFEST).with(SHOP, Optional.of(MANIFEST))))
                .isEqualTo(new NamespacePlan.Write(MANIFEST, MANIFEST));
        assertThat(plan(ALIVE, NOTHING)).isEqualTo(new NamespacePlan.Observe(SHOP));
    }

    @Test
    void anotherPartysNamespaceIsPolled() {
        assertThat(plan(ALIVE, NOTHING.with(SHOP, Optional.of(ResourceType.NAMESPACE.named("shop")))))
                .isEqualTo(new NamespacePlan.Report(
                        status(ObjectSyncState.FOREIGN).taken(SHOP, AdoptionConsent.advice("shop", MODEL)),
                        Duration.ofSeconds(5)));
    }

    @Test
    void aModelThatIsBeingDestroyedIsReportedWithoutACall() {
        DesiredModel destroying = ALIVE.with(new ModelDestroyState(1, MODEL, true, null, 0, false, null), true);

        assertThat(plan(destroying, NOTHING)).isEqualTo(new NamespacePlan.Report(NamespaceStatus.PENDING, null));
    }

    @Test
    void severalNamesAreReadInTurnAndTheOneWithTheNamespaceIsStored() {
        DesiredModel twoNames = ALIVE.with(new ModelCreated(MODEL, 1, OTHER, false, null, null), true);
        ObservedNamespaces firstRead = NOTHING.with(OTHER, Optional.empty());

        assertThat(plan(twoNames, NOTHING)).isEqualTo(new NamespacePlan.Observe(OTHER));
        assertThat(plan(twoNames, firstRead)).isEqualTo(new NamespacePlan.Observe(SHOP));
        assertThat(plan(twoNames, firstRead.with(SHOP, Optional.of(IN_SYNC))))
                .isInstanceOfSatisfying(
                        NamespacePlan.Store.class,
                        store -> assertThat(store.status().name()).isEqualTo(SHOP));
    }

    private static NamespacePlan plan(DesiredModel desired, ObservedNamespaces observed) {
        return new NamespacePlanner(
                        MODEL, new OperatorPolicy(List.of(), List.of(), "cluster-admin", Set.of()), _ -> true)
                .plan(desired, NamespaceStatus.PENDING, observed);
    }

    private static ObservedNamespaces cached(KubernetesObject namespace) {
        return new ObservedNamespaces(namespace, true, Map.of(), false);
    }

    private static NamespaceStatus status(ObjectSyncState namespace) {
        return NamespaceStatus.PENDING.found(SHOP, namespace);
    }
}
