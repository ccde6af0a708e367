package dev.steward.cli.view;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.BLOCKED;
import static dev.steward.events.report.ApplicationStatus.Status.ERROR;
import static dev.steward.events.report.ApplicationStatus.Status.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.cli.SampleStatusReports;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.events.report.ObjectStatus;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatusExplanationTest {
    private final ReadModel readModel = new ReadModel(0);
    private final StringWriter out = new StringWriter();
    private final TerminalPrinter terminal =
            new TerminalPrinter(new PrintWriter(out, true), TerminalPrinter.Format.TEXT, false);

    @Test
    void itListsTheObjectsThatAreNotActiveAndTheWarningsWithCommandsForEach() {
        ApplicationProjection application = SampleStatusReports.report(
                readModel,
                "UnitFailing",
                new ObjectStatus("Deployment", "web", ERROR, "pod web-6d5f7-x2k: ImagePullBackOff"),
                new ObjectStatus("ConfigMap", "settings", ACTIVE, ""),
                new ObjectStatus("Service", "front", WAITING, ""),
                new ObjectStatus("Job", "migrate", ERROR, "BackoffLimitExceeded"));

        terminal.show(StatusExplanation.of(application), Instant.EPOCH);

        assertThat(out.toString())
                .containsSubsequence(
                        "has an error: pod web-6d5f7-x2k: ImagePullBackOff",
                        "ScaleIgnored",
                        "`kubectl -n shop logs pod/web-6d5f7-x2k --all-containers`",
                        "`kubectl -n shop logs job/migrate --all-containers`",
                        "`kubectl -n shop describe service/front`")
                .doesNotContain("settings", "logs POD", "check that the front is running");
        assertThat(StatusExplanation.of(application.model())
                        .warnings()
                        .getFirst()
                        .message())
                .startsWith("shop/web: ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ConfigMapMissing",
                "KindNotServed",
                "KindNotAllowed",
                "ObjectForbidden",
                "FieldImmutable",
                "ClaimDeleting",
                "ClaimMismatch",
                "Contested",
                "TooLarge",
                "PodsRefused"
            })
    void aReasonThatNeedsAPersonHasAdviceBesideThatOfTheWarning(String reason) {
        ApplicationProjection application =
                SampleStatusReports.report(readModel, reason, new ObjectStatus("Job", "a", BLOCKED, ""));

        assertThat(StatusExplanation.of(application).advice()).hasSize(2).noneMatch(it -> it.contains("describe job"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "VolumeReplaced",
                "PasswordReplaced",
                "ForeignChange",
                "Repaired",
                "ClaimMismatch",
                "ScaleIgnored"
            })
    void anActiveApplicationsWarningIsShownWithAdvice(String reason) {
        ApplicationProjection db = SampleStatusReports.activeWithWarning(readModel, reason);

        terminal.show(StatusExplanation.of(db), Instant.EPOCH);

        assertThat(out.toString()).containsSubsequence(reason, "What to do:").doesNotContain("waits for nothing");
        assertThat(StatusExplanation.of(db.model()).advice())
                .isEqualTo(StatusExplanation.of(db).advice());
        assertThat(StatusTableBuilder.applications(List.of(db))
                        .rows()
                        .getFirst()
                        .getLast()
                        .text())
                .contains(reason);
    }

    @Test
    void aRemovedModelsAdviceHasTheCommandThatErasesItsVolumes() {
        ModelProjection model = SampleStatusReports.removedModel(readModel, "pv-1", "pv-2");

        assertThat(StatusExplanation.of(model).advice())
                .anyMatch(sentence -> sentence.contains(
                        "`kubectl patch pv pv-1 pv-2 -p '{\"spec\":{\"persistentVolumeReclaimPolicy\":\"Delete\"}}'`"));
    }

    @Test
    void anUnknownWarningIsShownInsteadOfWaitsForNothing() {
        terminal.show(
                StatusExplanation.of(SampleStatusReports.activeWithWarning(readModel, "SomethingNew")), Instant.EPOCH);

        assertThat(out.toString()).contains("SomethingNew").doesNotContain("waits for nothing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            StorageFixed   | StatefulSet           | give the storage a new name
            ClaimMismatch  | StatefulSet           | run the command in the message
            ClaimUnbound   | StatefulSet           | `kubectl -n shop delete pvc CLAIM`
            ClaimUnbound   | PersistentVolumeClaim | give the claim a new name
            StorageFixed   | PersistentVolumeClaim | give the claim a new name
            FieldImmutable | PersistentVolumeClaim | give the claim a new name
            """)
    void storageAdviceAllowsForClaimsThatOutliveARemoval(String reason, String kind, String way) {
        ApplicationProjection application =
                SampleStatusReports.report(readModel, reason, new ObjectStatus(kind, "db", BLOCKED, ""));

        assertThat(StatusExplanation.of(application).advice().getFirst())
                .contains(way)
                .doesNotContain("leave the object out");
    }

    @Test
    void aReportCannotInjectShellCommandsOrControlCharacters() {
        ApplicationProjection application = SampleStatusReports.report(
                readModel,
                "UnitFailing",
                new ObjectStatus("Deployment", "a`; $(b)", ERROR, "\033[2J"),
                new ObjectStatus("Deployment", "web", ERROR, "pod $(b): crashed"));

        terminal.show(StatusExplanation.of(application), Instant.EPOCH);

        assertThat(StatusExplanation.of(application).advice()).noneMatch(sentence -> sentence.contains("$(b)"));
        assertThat(out.toString()).doesNotContain("\033");
    }

    @Test
    void aCutListOfObjectsKeepsTheWorstAndCountsTheRest() {
        ApplicationProjection application = SampleStatusReports.report(
                readModel,
                "JobFailed",
                new ObjectStatus("Service", "a", ACTIVE, ""),
                new ObjectStatus("Service", "b", WAITING, ""),
                new ObjectStatus("Job", "c", ERROR, ""));

        terminal.show(List.of(
                KubernetesObjectTableBuilder.objects(KubernetesObjectTableBuilder.objectsOf(List.of(application)))
                        .first(1)));

        assertThat(out.toString()).contains("Job c", "and 2 more").doesNotContain("Service");
    }
}
