package dev.steward.provisioner.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.Warning;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ModelNetwork;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.model.rules.GuardRailProblem;
import dev.steward.provisioner.model.rules.GuardRailSettings;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class ModelSecretsTest {
    private static final ObjectRef DB = ResourceType.SECRET.ref("db");
    private static final String GENERATED = "{\"secrets\": [{\"name\": \"db\", \"generate\": [\"password\"]}]}";
    private static final String COPIED = "{\"secrets\": [{\"name\": \"db\", \"copyFrom\": \"shared\"}]}";

    private final InMemoryModelFixture model = new InMemoryModelFixture();

    @Test
    void aKeyThatIsAddedLaterLeavesARotatedValueAlone() {
        model.create(GENERATED);
        model.settle();
        model.put(model.get(DB).with("cm90YXRlZA==", "data", "password"));

        model.create(GENERATED.replace("\"password\"", "\"password\", \"token\""));

        assertThat(model.settle().warnings()).isEmpty();
        assertThat(value("password")).isEqualTo("rotated");
        assertThat(value("token")).matches("[A-Za-z0-9]{32}");
    }

    @Test
    void theWarningIsStoredBeforeALostSecretIsMadeAgain() {
        model.create(GENERATED);
        model.settle();
        model.delete(DB);

        model.stored = model.run().status();

        assertThat(model.get(DB)).isNull();

        model.run();

        assertThat(model.get(DB)).isNotNull();
        assertThat(model.settle().warnings()).extracting(Warning::reason).containsExactly("SecretReplaced");

        model.create(GENERATED);

        assertThat(model.settle().warnings()).isEmpty();
    }

    @Test
    void aSecondLossOfTheSameSecretRenewsTheWarning() {
        model.create(GENERATED);
        model.settle();
        model.delete(DB);
        model.settle();

        model.now = model.now.plusSeconds(60);
        model.delete(DB);

        assertThat(model.settle().warnings()).extracting(Warning::since).containsExactly(model.now);
    }

    @Test
    void aCopyThatBecomesGeneratedLosesTheValuesThatOthersCanCopy() {
        putSource("Opaque", "b25l");
        model.create(COPIED);
        model.settle();

        model.create(GENERATED.replace("password", "key"));

        assertThat(model.settle().warnings()).extracting(Warning::reason).containsExactly("SecretReplaced");
        assertThat(value("key")).matches("[A-Za-z0-9]{32}");
    }

    @Test
    void noModelMakesTheNamespaceFromWhichSecretsAreCopied() {
        model.settings = new GuardRailSettings(ModelNetwork.ISOLATED, "shop");
        model.create("{}");
        model.settle();

        assertThat(model.objects).isEmpty();
        assertThat(model.stored.state()).isEqualTo(ModelWorkloads.Namespace.CONFLICT);
        assertThat(model.stored.message()).contains("steward.provisioner.secret-source");
    }

    @Test
    void aSecretThatWentWithItsNamespaceWhileItWasNotListedIsReplacedWithTheWarning() {
        model.create(GENERATED);
        model.settle();
        model.create("{}");
        model.settle();
        model.objects.clear();

        model.create(GENERATED);

        assertThat(model.settle().warnings()).extracting(Warning::reason).contains("SecretReplaced");
        assertThat(model.awaited()).isEmpty();
    }

    @Test
    void aGeneratedSecretBecomesACopyOnlyWithTheWarningEvenAfterTheDatabaseWasLost() {
        model.create(GENERATED);
        model.settle();
        KubernetesObject generated = model.get(DB);
        model.stored = NamespaceStatus.PENDING;
        model.create(COPIED);

        assertThat(model.settle().reason()).isEqualTo("SecretMissing");
        assertThat(model.get(DB)).isEqualTo(generated);

        KubernetesObject source = putSource("Opaque", "b25l");

        assertThat(model.settle().warnings()).extracting(Warning::reason).containsExactly("SecretReplaced");
        assertThat(model.get(DB).at("data")).isEqualTo(source.at("data"));
    }

    @Test
    void aCopyFollowsItsSourceWithoutAWarningAndOutlastsIt() {
        putSource("Opaque", "b25l");
        model.create(COPIED);
        model.settle();
        Object annotations = model.get(DB).at("metadata", "annotations").value();
        putSource("Opaque", "dHdv");
        model.settle();

        assertThat(value("key")).isEqualTo("two");
        assertThat(model.get(DB).at("metadata", "annotations").value())
                .as("no digest depends on a value")
                .isEqualTo(annotations);

        KubernetesObject source = putSource("example.com/other", "dHdv");

        assertThat(model.settle().warnings()).isEmpty();
        assertThat(model.get(DB).at().text("type")).contains("example.com/other");

        model.objects.values().remove(source);
        ModelWorkloads.GuardRailStatus orphaned = model.settle();

        assertThat(orphaned.reason()).isNull();
        assertThat(orphaned.warnings()).extracting(Warning::reason).containsExactly("SecretMissing");
        assertThat(value("key")).isEqualTo("two");

        model.put(source);

        assertThat(model.settle().warnings()).isEmpty();
    }

    @Test
    void aServiceAccountsTokenIsNeverCopied() {
        putSource("kubernetes.io/service-account-token", "b25l");
        model.create(COPIED);

        assertThat(model.settle().message()).contains("service account's token");
        assertThat(model.get(DB)).isNull();
    }

    @Test
    void withoutASourceNamespaceTheMessageNamesTheSetting() {
        model.settings = new GuardRailSettings(ModelNetwork.OPEN, null);
        model.create(COPIED);

        assertThat(model.settle().message()).contains("steward.provisioner.secret-source");
        assertThat(model.awaited()).isPresent();
    }

    @Test
    void someonesCopyOfAnotherSecretIsNotTakenDespiteItsLabels() {
        model.create(GENERATED.replace("db", "first"));
        model.settle();
        KubernetesObject theirs =
                model.put(model.get(ResourceType.SECRET.ref("first")).with("db", "metadata", "name"));
        putSource("Opaque", "b25l");

        model.create(COPIED);

        assertThat(model.settle().reason()).isEqualTo("NameTaken");
        assertThat(model.get(DB)).isEqualTo(theirs);
    }

    @Test
    void aRefusalThatQuotesAValueIsReportedWithoutIt() {
        assertThat(GuardRailProblem.withoutValues(
                        "denied: hunter2 (aHVudGVyMg==)", putSource("Opaque", "aHVudGVyMg==")))
                .isEqualTo("denied: *** (***)");
    }

    private KubernetesObject putSource(String type, String value) {
        return model.put(ResourceType.SECRET
                .named("shared")
                .with("vault", "metadata", "namespace")
                .with(type, "type")
                .with(value, "data", "key"));
    }

    private String value(String key) {
        return new String(
                Base64.getDecoder().decode(model.get(DB).at("data").text(key).orElseThrow()), UTF_8);
    }
}
