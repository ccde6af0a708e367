package dev.steward.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.cli.SampleStatusReports;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.client.readmodel.TimestampedEventPayload;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.report.Warning;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelExplanationTest {
    private static final ModelUuid SHOP = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    private static final ModelUuid OTHER = new ModelUuid("00000000-0000-4000-8000-000000000001");
    private static final ModelName NAME = new ModelName("shop");
    private static final String CONSENT = "`kubectl annotate namespace shop steward/adopt=" + SHOP + " --overwrite`";

    private final ReadModel readModel = new ReadModel(0);
    private final ModelProjection shop = readModel.model(SHOP);
    private final StringWriter out = new StringWriter();
    private final TerminalPrinter terminal =
            new TerminalPrinter(new PrintWriter(out, true), TerminalPrinter.Format.TEXT, true);
    private List<Blocker> blockers = List.of();

    @Test
    void aRetiredModelShowsItsTimeLeftAndHowToRestoreIt() {
        report(SHOP, Status.RETIRED, null, Instant.now().plus(Duration.ofHours(73)));

        terminal.show(List.of(ModelTableBuilder.models(List.of(shop))));
        assertThat(out.toString()).contains("\033[36mretired", "(in 3 days)", "tier=gold");
        terminal.show(StatusExplanation.of(shop), Instant.now());
        assertThat(out.toString()).contains("It is retired until").doesNotContain("Force");
        assertThat(StatusExplanation.of(shop).advice().getFirst()).contains("(in 3 days)", "`steward restore shop`");
    }

    @Test
    void aBlockedDestroyOffersBothARestoreAndADelay() {
        report(SHOP, Status.BLOCKED, "StorageChoiceNeeded", null);

        assertThat(advice()).contains("`steward restore shop`", "`steward destroy shop --after 30d`");
    }

    @Test
    void aGuardRailsTakenNameIsNotBlamedOnTheNamespace() {
        report(SHOP, Status.BLOCKED, "NameTaken", null);

        assertThat(advice()).contains("guard rail").doesNotContain("adopt");
    }

    @Test
    void aTakenNamespaceIsOfferedForAdoptionUnlessALivingModelHasIt() {
        blockers = List.of(new Blocker("Namespace", "shop", "is not this model's", Instant.EPOCH));
        report(SHOP, Status.BLOCKED, "NameTaken", null);
        assertThat(advice()).contains(CONSENT).doesNotContain("restore");

        report(OTHER, Status.RETIRED, null, Instant.now());
        assertThat(advice()).contains("The model " + OTHER).doesNotContain("kubectl", "adopt", "destroy shop");

        report(OTHER, Status.RELEASED, null, null);
        assertThat(advice()).contains(CONSENT);
    }

    @ParameterizedTest
    @CsvSource({"it exists and is not this application's, true", "it belongs to the application db, false"})
    void aTakenObjectIsOfferedForAdoptionUnlessAnApplicationHasIt(String message, boolean offered) {
        ApplicationProjection web = SampleStatusReports.report(
                readModel, "NameTaken", new ObjectStatus("Service", "web", ApplicationStatus.Status.BLOCKED, message));

        assertThat(StatusExplanation.of(web).advice().getFirst().contains(CONSENT))
                .isEqualTo(offered);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"ClusterUnknown", "GuardRailsPending", "SecretMissing", "Pausing", "Suspending", "Resuming"})
    void aReasonForWaitingHasAdvice(String reason) {
        report(SHOP, Status.WAITING, reason, null);

        assertThat(advice()).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SecretReplaced", "SecretMissing", "Repaired", "RestoreTooLate"})
    void aModelsWarningIsShownWithAdvice(String reason) {
        report(SHOP, Status.AVAILABLE, null, null, new Warning(reason, "Look.", Instant.EPOCH));

        terminal.show(List.of(ModelTableBuilder.models(List.of(shop))));
        terminal.show(StatusExplanation.of(shop), Instant.EPOCH);

        assertThat(out.toString()).containsSubsequence("Warnings: " + reason, reason, "Look.", "What to do:");
    }

    @Test
    void anAnnotationCannotControlTheTerminal() {
        var rails = new GuardRails(Map.of(), Map.of("note", "a\033[2J\nb"), Map.of(), Map.of(), null, List.of());
        readModel.add(new TimestampedEventPayload(
                Instant.EPOCH, new ModelCreated(SHOP, 1, NAME, false, null, null, null, rails)));

        terminal.show(List.of(ModelTableBuilder.guardRails(ModelTableBuilder.guardRailsOf(shop))));

        assertThat(out.toString().strip())
                .hasLineCount(2)
                .contains("annotations.note")
                .doesNotContain("\033");
    }

    private String advice() {
        return String.join("\n", StatusExplanation.of(shop).advice());
    }

    private void report(ModelUuid model, Status status, String reason, Instant deadline, Warning... warnings) {
        readModel.add(new TimestampedEventPayload(
                Instant.EPOCH,
                new ModelStatus(
                        1,
                        Map.of(),
                        model,
                        NAME,
                        status,
                        reason,
                        "",
                        blockers,
                        List.of(),
                        deadline,
                        null,
                        Map.of("tier", "gold"),
                        List.of(warnings))));
    }
}
