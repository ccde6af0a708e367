package dev.steward.provisioner.model.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.value.ClusterName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.provisioner.application.rules.ObjectSyncState;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NamespaceStatusTest {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    private static final ModelName SHOP = new ModelName("shop");
    private static final ModelName OTHER = new ModelName("other");
    private static final Instant START = Instant.EPOCH;

    private final DesiredModel twoNames = DesiredModel.UNKNOWN
            .with(new ModelCreated(MODEL, 5, SHOP, false, null, null), true)
            .with(new ModelCreated(MODEL, 1, OTHER, false, null, null), true);

    @Test
    void withoutANamespaceTheLowestVersionNamesTheModel() {
        assertThat(NamespaceStatus.PENDING.awaitsName(twoNames)).isTrue();
        assertThat(NamespaceStatus.PENDING
                        .settlingName(twoNames, _ -> false, () -> false)
                        .name())
                .isEqualTo(OTHER);
        assertThat(status(ObjectSyncState.FOREIGN)
                        .settlingName(twoNames, _ -> false, () -> false)
                        .name())
                .isEqualTo(OTHER);
    }

    @Test
    void aModelKeepsItsNamespaceEvenIfTheDatabaseHasForgottenIt() {
        NamespaceStatus settled = NamespaceStatus.PENDING.settlingName(twoNames, SHOP::equals, () -> false);

        assertThat(NamespaceStatus.wantedBy(twoNames.named(settled.name()))).contains(SHOP);
        assertThat(settled.statement(MODEL, twoNames, List.of(), List.of()).name())
                .isEqualTo(SHOP);
    }

    @Test
    void aNamespaceThatWasDeletedByHandComesBackUnderItsName() {
        assertThat(status(ObjectSyncState.IN_SYNC)
                        .settlingName(twoNames, _ -> false, () -> false)
                        .name())
                .isEqualTo(SHOP);
    }

    @Test
    void applicationsDoNotMoveWhenTheirNamespaceLosesItsLabels() {
        assertThat(status(ObjectSyncState.FOREIGN)
                        .settlingName(twoNames, _ -> false, () -> true)
                        .name())
                .isEqualTo(SHOP);
    }

    @Test
    void aModelIsInTheClusterOfItsLowestVersionUnlessItHasANamespaceInTheDefaultOne() {
        DesiredModel twoClusters = DesiredModel.UNKNOWN
                .with(new ModelCreated(MODEL, 5, SHOP, false, null, null), true)
                .with(
                        new ModelCreated(MODEL, 1, SHOP, false, null, null, new ClusterName("east"), GuardRails.NONE),
                        true);
        NamespaceStatus without = NamespaceStatus.PENDING.settlingName(twoClusters, _ -> false, () -> false);
        NamespaceStatus with = NamespaceStatus.PENDING.settlingName(twoClusters, _ -> true, () -> false);

        assertThat(NamespaceStatus.wantedBy(twoClusters.named(without.name()))).isEmpty();
        assertThat(NamespaceStatus.wantedBy(twoClusters.named(with.name()))).contains(SHOP);
    }

    @Test
    void aRowWithoutGuardRailsStillOpens() {
        NamespaceStatus stored = Json.read("{\"state\": \"ready\", \"message\": \"\"}", NamespaceStatus.class);

        assertThat(stored.guardRails()).isEqualTo(GuardRailState.NONE);
        assertThat(stored.takedownBegun()).isFalse();
    }

    @Test
    void aNameThatHasNoEffectGainsNoTrust() {
        var policy = new OperatorPolicy(List.of("other"), List.of(), "cluster-admin", Set.of());

        assertThat(policy.allowsTrust(twoNames.named(SHOP))).isFalse();
    }

    @Test
    void aRefusedCreateIsReportedByNameOnlyOnceItHasLasted() {
        NamespaceStatus ready = status(ObjectSyncState.IN_SYNC);
        NamespaceStatus brief = ready.afterFailedWrite(SHOP, ObjectSyncState.MISSING, "Conflict", START)
                .afterFailedWrite(SHOP, ObjectSyncState.MISSING, "Conflict", START.plusSeconds(4));
        NamespaceStatus lasting =
                brief.afterFailedWrite(SHOP, ObjectSyncState.MISSING, "Conflict", START.plusSeconds(5));

        assertThat(brief.differsFrom(ready)).isFalse();
        assertThat(lasting.state()).isEqualTo(ModelWorkloads.Namespace.PENDING);
        assertThat(lasting.message()).isEqualTo("The namespace shop cannot be made. Conflict");
    }

    @Test
    void aNamespaceThatCannotBeReadOrRepairedStaysReady() {
        NamespaceStatus ready = status(ObjectSyncState.IN_SYNC);
        NamespaceStatus unrepaired = ready.afterFailedWrite(SHOP, ObjectSyncState.OUT_OF_SYNC, "Conflict", START)
                .afterFailedWrite(SHOP, ObjectSyncState.OUT_OF_SYNC, "Conflict", START.plusSeconds(5));

        assertThat(ready.afterFailedRead("No answer", START)).isEqualTo(ready);
        assertThat(unrepaired.state()).isEqualTo(ModelWorkloads.Namespace.READY);
        assertThat(unrepaired.message()).contains("cannot be repaired");
    }

    private static NamespaceStatus status(ObjectSyncState found) {
        return NamespaceStatus.PENDING.found(SHOP, found);
    }
}
