package dev.steward.cli.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.cli.SampleStatusReports;
import dev.steward.cli.view.DisplayTable;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.client.readmodel.TimestampedEventPayload;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DashboardTest {
    @ParameterizedTest
    @CsvSource({
        "localhost:8090, true",
        "127.0.0.1:8090, true",
        "[::1]:8090, true",
        "Steward.Example, true",
        "other.example:8090, false",
        "localhost.other.example, false",
        "'', false"
    })
    void onlyLocalLiteralAndConfiguredHostNamesAreAccepted(String host, boolean expected) {
        assertThat(DashboardServer.isExpected(host, List.of("steward.example"))).isEqualTo(expected);
    }

    @Test
    void aListIsSearchedAndPagedWithUnhealthyEntriesFirst() {
        var readModel = new ReadModel(0);
        var model = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
        for (int i = 0; i < 250; i++) {
            var status = i == 77 ? ApplicationStatus.Status.ERROR : ApplicationStatus.Status.ACTIVE;
            readModel.add(new TimestampedEventPayload(
                    Instant.EPOCH,
                    new ApplicationStatus(
                            1,
                            Map.of(),
                            model,
                            new ApplicationName("app" + i),
                            status,
                            null,
                            "",
                            0,
                            0,
                            List.of(),
                            false,
                            List.of(),
                            null,
                            List.of(),
                            List.of(),
                            List.of(),
                            List.of())));
        }

        assertThat(names(new DashboardPageFactory(readModel, List.of(), 0)))
                .hasSize(100)
                .startsWith(model + "/app77");
        assertThat(names(new DashboardPageFactory(readModel, List.of(), 99))).hasSize(50);
        assertThat(names(new DashboardPageFactory(readModel, List.of("app24", "active"), 0)))
                .hasSize(11);
        assertThat(new DashboardPageFactory(readModel, List.of(), 0).counts())
                .containsEntry("applications", new DashboardPageFactory.Count(250, 1));
    }

    @Test
    void anApplicationsPageShowsItsWarningsObjectsAndImagesAndSearchesTheObjects() {
        var readModel = new ReadModel(0);
        String key = SampleStatusReports.report(
                        readModel,
                        "ObjectsNotReady",
                        new ObjectStatus("Deployment", "web", ApplicationStatus.Status.WAITING, ""),
                        new ObjectStatus("Service", "web", ApplicationStatus.Status.ACTIVE, ""))
                .key();

        assertThat(new DashboardPageFactory(readModel, List.of("service"), 0)
                        .at("applications/" + key)
                        .orElseThrow()
                        .tables())
                .allMatch(table -> table.total() == 1)
                .extracting(DisplayTable::title)
                .containsExactly("Warnings", "Waiting for", "Objects", "Images");
    }

    private static List<String> names(DashboardPageFactory pages) {
        return pages.at("applications").orElseThrow().tables().getFirst().rows().stream()
                .map(row -> row.getFirst().text())
                .toList();
    }
}
