package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.spec.KubernetesObject;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ObjectAdoptionTest extends KubernetesNamespaceTestBase {
    private static final String VALUE = "bWluZQ==";

    @Test
    void nothingIsAdoptedWithoutConsentNorOnceItHasChanged() {
        KubernetesObject manifest = json(settings(Map.of()));
        ConfigMap theirs = others.resource(madeByHelm(settings(Map.of()))).create();
        ObjectAdoption adoption = ObjectAdoption.of(json(theirs), manifest);

        assertThatThrownBy(() -> writer.adopt(consenting().without("metadata", "annotations"), adoption))
                .hasMessageContaining("Refusing");

        ConfigMap changed = update(theirs, "helm", "{\"data\": {\"a\": \"1\"}}");

        assertThatThrownBy(() -> writer.adopt(consenting(), adoption)).isInstanceOf(ClusterException.class);
        assertThat(live(ConfigMap.class)).isEqualTo(changed);
    }

    /** Helm 3 leaves such an Update entry. */
    @Test
    void anApplyRemovesWhatTheInstallerSetAndWhatWasStatedButKeepsOthersAdditions() {
        ConfigMap theirs = others.resource(madeByHelm(settings(Map.of()))).create();
        update(theirs, "helm", "{\"data\": {\"installed\": \"1\"}}");
        theirs = update(theirs, "kubectl-edit", "{\"data\": {\"stated\": \"1\", \"added\": \"1\"}}");

        KubernetesObject adopted =
                writer.adopt(consenting(), ObjectAdoption.of(json(theirs), json(settings(Map.of("stated", "1")))));

        assertThat(adopted.at("data").fields()).containsOnlyKeys("installed", "stated", "added");

        apply(settings(Map.of("new", "1")), live(ConfigMap.class));

        assertThat(live(ConfigMap.class).getData()).containsOnlyKeys("new", "added");
    }

    @Test
    void aSecretKeepsTheValuesThatItsManifestDoesNotName() {
        Secret stated = new SecretBuilder()
                .withMetadata(settings(Map.of()).getMetadata())
                .build();
        Secret theirs = others.resource(madeByHelm(stated.edit().build())).create();
        theirs = update(theirs, "helm", "{\"data\": {\"password\": \"" + VALUE + "\"}}");

        writer.adopt(consenting(), ObjectAdoption.of(json(theirs), json(stated)));
        apply(stated, live(Secret.class));

        assertThat(live(Secret.class).getData()).containsEntry("password", VALUE);
    }

    @Test
    void aStatedFieldCanBeDroppedFromAnObjectThatHadNoRecordOfItsManagers() {
        ConfigMap theirs =
                others.resource(madeByHelm(settings(Map.of("a", "1")))).create();
        theirs = update(theirs, "helm", "{\"metadata\": {\"managedFields\": [{}]}}");
        assertThat(theirs.getMetadata().getManagedFields()).isEmpty();

        writer.adopt(consenting(), ObjectAdoption.of(json(theirs), json(settings(Map.of("a", "1")))));
        apply(settings(Map.of("a", "1")), live(ConfigMap.class));
        apply(settings(Map.of("b", "1")), live(ConfigMap.class));

        assertThat(live(ConfigMap.class).getData()).containsOnlyKeys("b");
    }

    private KubernetesObject consenting() {
        return ResourceType.NAMESPACE
                .named(namespace.value())
                .with(model.value(), "metadata", "annotations", AdoptionConsent.ANNOTATION);
    }

    private static <T extends HasMetadata> T madeByHelm(T object) {
        object.getMetadata().setLabels(Map.of(StewardLabels.MANAGED_BY, "Helm"));
        return object;
    }

    private static <T extends HasMetadata> T update(T object, String manager, String patch) {
        return others.resource(object)
                .patch(
                        new PatchContext.Builder()
                                .withPatchType(PatchType.JSON_MERGE)
                                .withFieldManager(manager)
                                .build(),
                        patch);
    }
}
