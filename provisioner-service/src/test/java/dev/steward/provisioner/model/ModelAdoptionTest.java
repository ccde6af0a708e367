package dev.steward.provisioner.model;

import static dev.steward.provisioner.model.InMemoryModelFixture.MODEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.AdoptionConsent;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ModelAdoptionTest {
    private static final ModelUuid EARLIER = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f11");
    private static final ObjectRef DB = ResourceType.SECRET.ref("db");
    private static final KubernetesObject UNCONSENTING =
            ResourceType.NAMESPACE.named("shop").with("uid", "metadata", "uid");
    private static final KubernetesObject CONSENTING =
            UNCONSENTING.with(MODEL.value(), "metadata", "annotations", AdoptionConsent.ANNOTATION);

    private final InMemoryModelFixture model = new InMemoryModelFixture();

    @Test
    void withoutConsentForThisVeryModelNothingIsWritten() {
        model.put(UNCONSENTING.with(EARLIER.value(), "metadata", "annotations", AdoptionConsent.ANNOTATION));
        model.create("{}");

        assertNotAdopted("kubectl annotate namespace shop steward/adopt=" + MODEL);
    }

    @Test
    void aLivingModelsNamespaceIsNotAdoptedUntilThatModelIsReleased() {
        model.put(CONSENTING.with(StewardLabels.of(EARLIER), "metadata", "labels"));
        model.living.add(EARLIER);
        model.create("{}");

        assertNotAdopted("It belongs to the model " + EARLIER);

        model.living.remove(EARLIER);

        assertThat(model.settle().reason()).isNull();
        assertThat(model.calls).contains("adopt Namespace shop");
    }

    @Test
    void aTerminatingNamespaceIsNotAdopted() {
        model.put(CONSENTING.with("now", "metadata", "deletionTimestamp"));
        model.create("{}");

        assertNotAdopted("It is being deleted");
    }

    @Test
    void aModelThatIsNotRunningAdoptsNothing() {
        model.put(CONSENTING);
        model.create("{}");
        model.changeState(ModelRunState.SUSPENDED);

        assertNotAdopted("once the model runs");
    }

    @Test
    void aSecretThatACopyWouldOverwriteIsNotAdopted() {
        KubernetesObject secret = ResourceType.SECRET
                .named("db")
                .with("shop", "metadata", "namespace")
                .with("bWluZQ==", "data", "password");
        KubernetesObject source = secret.withAll(Map.of("name", "shared", "namespace", "vault"), "metadata");
        model.put(CONSENTING);
        model.put(secret);
        model.put(source.with("b3RoZXI=", "data", "password"));
        model.create("{\"secrets\": [{\"name\": \"db\", \"copyFrom\": \"shared\"}]}");

        assertThat(model.settle().message()).contains("the copy would overwrite its values");
        assertThat(model.get(DB)).isEqualTo(secret);

        model.put(source);

        assertThat(model.settle().reason()).isNull();
        assertThat(model.calls).contains("adopt Secret db");
    }

    private void assertNotAdopted(String why) {
        assertThat(model.settle().message()).contains(why);
        assertThat(model.calls).containsOnly("get Namespace shop");
    }
}
