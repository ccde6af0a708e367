package dev.steward.cli.apply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.cli.ExampleDefinitionFiles;
import dev.steward.cli.SampleStatusReports;
import dev.steward.cli.file.CliInputFileParser;
import dev.steward.cli.view.StatusExplanation;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.ModelHold;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.NameLookup;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.client.readmodel.TimestampedEventPayload;
import dev.steward.client.request.ChangeRequest;
import dev.steward.client.request.ChangeRequestFactory;
import dev.steward.events.MessageType;
import dev.steward.events.codec.Codec;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApplyRequestFactoryTest {
    private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");
    private static final String MODEL = "{kind: Model, name: shop}\n---\n";
    private static final String DB =
            "{kind: Application, model: shop, name: db, scale: 2, containers: [{name: db, image: i, env: {A: 1, B: 2}}]}\n---\n";

    private static final String WEB =
            "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2}}";

    private final ReadModel readModel = new ReadModel(0);
    private final NameLookup lookup = new NameLookup(readModel);
    private final ChangeRequestFactory requests = new ChangeRequestFactory(NOW);

    @TempDir
    Path folder;

    @Test
    void theSameFileTwiceSendsNothingNewWhateverItsOrder() {
        assertThat(apply(DB + MODEL)).containsExactly("model shop: created", "application shop/db: created");
        assertThat(apply(MODEL + DB)).containsExactly("model shop: unchanged", "application shop/db: unchanged");
        assertThat(apply(DB.replace("A: 1, B: 2", "B: 2, A: 1"))).containsExactly("application shop/db: changed");
    }

    @Test
    void aFileOverridesAScaleOnlyIfItStatesOne() {
        apply(MODEL + DB);
        send(requests.scale(lookup.application("shop/db"), 5));

        assertThat(apply(DB.replace("scale: 2, ", ""))).containsExactly("application shop/db: unchanged");
        assertThat(apply(DB)).containsExactly("application shop/db: changed");
        assertThat(lookup.application("shop/db").wantedScale()).isEqualTo(2);
    }

    @Test
    void aVersionIsAboveThoseOfASenderWhoseClockIsAhead() {
        apply(MODEL + DB);
        long ahead = NOW.toEpochMilli() * 2;
        readModel.add(new TimestampedEventPayload(
                NOW,
                new ApplicationRemoved(
                        lookup.model("shop").uuid(), new ApplicationName("db"), ahead, ApplicationStorage.KEEP)));

        assertThat(apply(DB)).containsExactly("application shop/db: created");
        assertThat(lookup.application("shop/db").desired().orElseThrow().version())
                .isEqualTo(ahead + 1);
    }

    @Test
    void aDyingModelIsRefusedAndItsNameGetsANewUuidOnceItHasGone() {
        apply(MODEL + DB);
        ModelProjection old = lookup.model("shop");
        send(requests.destroy(old, null, null));
        assertThatThrownBy(() -> apply(MODEL + DB))
                .hasMessageContaining("file.yaml:1: The model shop is being destroyed");

        readModel.add(new TimestampedEventPayload(
                NOW,
                new ModelStatus(
                        1,
                        Map.of(),
                        old.uuid(),
                        new ModelName("shop"),
                        ModelStatus.Status.REMOVED,
                        null,
                        "",
                        List.of(),
                        List.of(),
                        null,
                        null,
                        Map.of(),
                        List.of())));
        assertThatThrownBy(() -> apply(DB)).hasMessageContaining("has been removed or released");
        assertThat(apply(MODEL + DB)).containsExactly("model shop: created", "application shop/db: created");
        assertThat(lookup.model("shop").uuid()).isNotEqualTo(old.uuid());
    }

    @Test
    void whatIsUnknownAmbiguousOrDefinedTwiceIsRefused() {
        assertThatThrownBy(() -> apply(DB)).hasMessageContaining("There is no model \"shop\"");
        apply(MODEL);
        assertThatThrownBy(() -> apply(DB + DB)).hasMessageContaining("file.yaml:3: This is also defined at");
        assertThatThrownBy(() -> apply("{kind: Model, name: shop, isSystem: true}"))
                .hasMessageContaining("cannot change");

        readModel.add(new TimestampedEventPayload(
                NOW,
                new ModelCreated(
                        new ModelUuid(UUID.randomUUID().toString()), 1, new ModelName("shop"), false, null, null)));
        assertThatThrownBy(() -> apply(DB)).hasMessageContaining("Several models are named shop");
    }

    @Test
    void guardRailsAreSentOnlyWhenTheyChangeAndWhatIsDroppedIsNamed() {
        String guarded = "{kind: Model, name: shop, labels: {a: b, c: d}, quota: {pods: 5}, network: open,"
                + " limits: {max: {cpu: 1}}, secrets: [{name: admin, generate: [password]}]}";
        apply(guarded);

        assertThat(apply(guarded.replace("a: b, c: d", "c: d, a: b").replace("shop,", "shop, cluster: default,")))
                .containsExactly("model shop: unchanged");
        assertThat(apply(DB)).containsExactly("application shop/db: created");
        assertThat(apply(guarded.replace("pods: 5", "pods: 6"))).containsExactly("model shop: changed");
        assertThat(apply("{kind: Model, name: shop, labels: {a: x}}"))
                .containsExactly(
                        "model shop: changed; drops network, quota.pods, limits.max.cpu, secrets.admin (the Secret stays), labels.c");
        assertThatThrownBy(() -> apply("{kind: Model, name: shop, cluster: west}"))
                .hasMessageContaining("file.yaml:1: The cluster of the model shop cannot change");
    }

    @Test
    void guardRailsCanChangeAfterAMigration() {
        apply(MODEL);
        var example =
                (MigrationPhaseChanged) Codec.decode(ExampleDefinitionFiles.text(MessageType.MIGRATION_PHASE_CHANGED)
                                .getBytes(UTF_8))
                        .data();
        readModel.add(new TimestampedEventPayload(
                NOW,
                new MigrationPhaseChanged(
                        lookup.model("shop").uuid(),
                        2,
                        example.migrationId(),
                        Phase.SUCCESS,
                        example.target(),
                        List.of())));

        assertThat(apply("{kind: Model, name: shop, quota: {pods: 5}}")).containsExactly("model shop: changed");
    }

    @Test
    void applyNeitherResumesNorRestoresAModel() {
        apply(MODEL);
        ModelProjection model = lookup.model("shop");
        send(requests.changeState(model, ModelRunState.SUSPENDED));
        assertThat(apply(DB)).singleElement().asString().contains("created; the model is suspended", "stored");

        send(requests.destroy(model, null, null, Duration.ofDays(1)));
        assertThat(apply("{kind: Model, name: shop, quota: {pods: 5}}"))
                .singleElement()
                .asString()
                .contains("changed; the model is retired", "`steward restore shop`");
        assertThat(ModelHold.of(model)).contains(ModelHold.RETIRED);

        send(requests.restore(model));
        assertThat(ModelHold.of(model)).contains(ModelHold.SUSPENDED);
    }

    @Test
    void aDestroyKeepsTheChoicesThatAreNotGivenAgain() {
        apply(MODEL);
        ModelProjection model = lookup.model("shop");
        send(requests.destroy(model, ModelStorage.RELEASE, null));
        assertThat(requests.destroy(model, null, null).events()).isEmpty();

        send(requests.destroy(model, null, Duration.ZERO));
        assertThat(model.latest(ModelDying.class).orElseThrow())
                .returns(ModelStorage.RELEASE, ModelDying::storage)
                .returns(true, ModelDying::force);
    }

    @Test
    void adviceQuotesASendersTextForTheShell() {
        apply("{kind: Model, name: shop, resources: [{kind: offer, name: \"a'; $(b)\"}]}");
        ModelProjection model = lookup.model("shop");
        var blocker = new Blocker("offer", "a'; $(b)", "is still there", NOW);
        readModel.add(new TimestampedEventPayload(
                NOW,
                new ModelStatus(
                        1,
                        Map.of(),
                        model.uuid(),
                        null,
                        ModelStatus.Status.DESTROYING,
                        "NotEmpty",
                        "",
                        List.of(blocker),
                        List.of(),
                        null,
                        null,
                        Map.of(),
                        List.of())));

        assertThat(StatusExplanation.of(model).advice())
                .anyMatch(sentence -> sentence.contains("`steward remove shop --resource offer 'a'\\''; $(b)'`"));
        assertThat(StatusExplanation.of(model).waitingFor())
                .as("the report is older than the event")
                .anyMatch(it -> it.name().equals("undertaker"));
    }

    @Test
    void theSameObjectsSendNothingWhateverTheOrderOfTheirFields() {
        apply(MODEL + withObjects(WEB));

        assertThat(apply(withObjects(
                        "{spec: {replicas: 0x2}, metadata: {name: web}, kind: Deployment, apiVersion: apps/v1}")))
                .containsExactly("application shop/db: unchanged");
    }

    @Test
    void aManifestOverridesAScaleOnlyIfItStatesReplicas() {
        apply(MODEL + withObjects(WEB));
        assertThat(requests.scale(lookup.application("shop/db"), 2).events()).isEmpty();
        send(requests.scale(lookup.application("shop/db"), 5));

        assertThat(apply(withObjects(WEB))).containsExactly("application shop/db: changed");
        assertThat(apply(withObjects(WEB))).containsExactly("application shop/db: unchanged");
        assertThat(requests.scale(lookup.application("shop/db"), 5).events()).hasSize(1);

        String unstated = withObjects(WEB.replace("replicas: 2", ""));
        apply(unstated);
        send(requests.scale(lookup.application("shop/db"), 7));
        assertThat(apply(unstated)).containsExactly("application shop/db: unchanged");
    }

    @Test
    void aScaleOfOneIsSentWhereNoEventHasStatedAny() {
        apply(MODEL + withObjects(WEB.replace("replicas: 2", "")));

        assertThat(requests.scale(lookup.application("shop/db"), 1).events()).hasSize(1);
    }

    @Test
    void scaleNeedsOneWorkloadThatNoAutoscalerOwns() {
        apply(MODEL);

        assertScaleRefused(
                withObjects(WEB + ", " + WEB.replace("Deployment", "StatefulSet")), "Deployment web, StatefulSet web");
        assertScaleRefused(
                withObjects("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"), "no Deployment or StatefulSet");
        assertScaleRefused(
                withObjects(WEB + ", {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a},"
                        + " spec: {scaleTargetRef: {kind: Deployment, name: web}}}"),
                "its autoscaler, HorizontalPodAutoscaler a");
        assertScaleRefused(DB.replace("scale: 2", "autoscaled: true"), "left to an autoscaler");
        assertScaleRefused("{kind: Application, model: shop, name: db, statusOnly: true}", "is statusOnly");
    }

    @Test
    void aSpecificationThatExpiredIsSentAgain() {
        apply(MODEL + DB);
        ApplicationProjection db = lookup.application("shop/db");
        readModel.add(new TimestampedEventPayload(
                NOW, SampleStatusReports.withoutObjects(db, ApplicationStatus.Status.WAITING, "Expired", List.of())));

        assertThat(apply(DB)).containsExactly("application shop/db: changed");
        assertThat(db.desired().orElseThrow().version()).isEqualTo(2);
    }

    @Test
    void objectsThatReplaceContainersSaySo() {
        apply(MODEL + DB);

        assertThat(apply(withObjects(WEB)))
                .containsExactly("application shop/db: changed; the objects replace its containers");
    }

    private void assertScaleRefused(String definition, String message) {
        apply(definition);
        assertThatThrownBy(() -> requests.scale(lookup.application("shop/db"), 3))
                .hasMessageContaining(message);
    }

    private static String withObjects(String objects) {
        return "{kind: Application, model: shop, name: db, objects: [" + objects + "]}\n";
    }

    private List<String> apply(String text) {
        try {
            List<ChangeRequest> changes = ApplyRequestFactory.changes(
                    CliInputFileParser.read(
                            Files.writeString(folder.resolve("file.yaml"), text).toString()),
                    readModel,
                    NOW);
            changes.forEach(this::send);
            return changes.stream()
                    .map(change -> change.subject() + ": " + change.action())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void send(ChangeRequest change) {
        assertThat(change.events().isEmpty()).isEqualTo(change.action().equals("unchanged"));
        change.events().forEach(event -> readModel.add(new TimestampedEventPayload(NOW, event)));
    }
}
