package dev.steward.cli.ui;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.steward.cli.view.DisplayTable;
import dev.steward.cli.view.DisplayTableCell;
import dev.steward.cli.view.KubernetesObjectTableBuilder;
import dev.steward.cli.view.ModelTableBuilder;
import dev.steward.cli.view.StatusExplanation;
import dev.steward.cli.view.StatusTableBuilder;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.EventAndReportProjection;
import dev.steward.client.readmodel.EventHistory;
import dev.steward.client.readmodel.HealthLevel;
import dev.steward.client.readmodel.JujuControllerProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.report.Report;
import dev.steward.events.report.Unit;
import dev.steward.events.value.Phase;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the screens of the dashboard. The server searches, sorts and pages each list, with the unhealthy entries
 * first, so a browser gets only one page.
 *
 * @param search the words that must all occur in an entry
 * @param page the page number, starting at 0
 */
record DashboardPageFactory(ReadModel readModel, List<String> search, int page) {
    private static final int ROWS = 100;
    private static final List<Phase> SUCCESS_PATH = List.of(
            Phase.QUIESCE,
            Phase.IMPORT,
            Phase.PROCESSRELATIONS,
            Phase.VALIDATION,
            Phase.SUCCESS,
            Phase.LOGTRANSFER,
            Phase.REAP,
            Phase.DONE);

    /** The number of subjects of one kind, and how many of them need attention. */
    record Count(long all, long bad) {}

    Map<String, Count> counts() {
        return Map.of(
                "models", count(readModel.models().stream().map(model -> health(model.status()))),
                "applications", count(applications().stream().map(application -> health(application.status()))),
                "controllers", count(readModel.controllers().stream().map(controller -> health(controller.status()))),
                "dead-letters", new Count(readModel.deadLetterCount(), 0));
    }

    Optional<DashboardPage> at(String path) {
        List<String> parts = List.of(path.split("/", -1));
        if (parts.size() == 1) {
            return Optional.ofNullable(
                    switch (path) {
                        case "models" -> models();
                        case "applications" ->
                            list(
                                    "Applications",
                                    paged(
                                            StatusTableBuilder::applications,
                                            searchAndSort(applications(), ApplicationProjection::status)));
                        case "controllers" ->
                            list(
                                    "External controllers",
                                    paged(
                                            StatusTableBuilder::controllers,
                                            searchAndSort(readModel.controllers(), JujuControllerProjection::status)));
                        case "dead-letters" ->
                            list(
                                    "Dead letters",
                                    paged(
                                            StatusTableBuilder::deadLetters,
                                            readModel.deadLetters().stream()
                                                    .filter(letter -> matches(
                                                            letter.id() + " " + letter.origin() + " " + letter.cause()))
                                                    .toList()));
                        default -> null;
                    });
        }
        Optional<ModelProjection> model = readModel.models().stream()
                .filter(it -> it.key().equals(parts.get(1)))
                .findFirst();
        return switch (parts.getFirst()) {
            case "models" -> model.map(this::model);
            case "applications" ->
                model.flatMap(it -> it.findApplication(parts.getLast())).map(this::application);
            case "controllers" ->
                readModel.controllers().stream()
                        .filter(it -> it.key().equals(parts.get(1)))
                        .findFirst()
                        .map(it -> details(
                                it,
                                new DisplayTableCell("External controllers", null, "controllers", null),
                                null,
                                StatusTableBuilder.controllers(List.of(it))));
            default -> Optional.empty();
        };
    }

    private DashboardPage models() {
        List<ModelProjection> models = searchAndSort(readModel.models(), ModelProjection::status);
        DisplayTable table = paged(ModelTableBuilder::models, models);
        DisplayTable migrations = StatusTableBuilder.migrations(models.stream()
                .filter(model -> model.latest(MigrationStatus.class)
                        .filter(report -> HealthLevel.of(report) != HealthLevel.GONE)
                        .isPresent())
                .limit(ROWS)
                .toList());
        return new DashboardPage(
                "Models",
                null,
                null,
                null,
                migrations.rows().isEmpty() ? List.of(table) : List.of(table, migrations),
                pages(table));
    }

    private DashboardPage model(ModelProjection model) {
        return details(
                model,
                new DisplayTableCell("Models", null, "models", null),
                model.latest(MigrationStatus.class)
                        .map(DashboardPageFactory::migration)
                        .orElse(null),
                paged(
                        StatusTableBuilder::applications,
                        searchAndSort(model.applications(), ApplicationProjection::status)),
                paged(
                        ModelTableBuilder::guardRails,
                        ModelTableBuilder.guardRailsOf(model).stream()
                                .filter(entry -> matches(entry.path() + " " + entry.value()))
                                .toList()));
    }

    private DashboardPage application(ApplicationProjection application) {
        List<Unit> units = application.status().map(ApplicationStatus::units).orElse(List.of()).stream()
                .filter(unit ->
                        matches(unit.name() + " " + unit.status().word() + " " + unit.address() + " " + unit.message()))
                .toList();
        List<KubernetesObjectTableBuilder.Entry<ObjectStatus>> objects =
                KubernetesObjectTableBuilder.objectsOf(List.of(application)).stream()
                        .filter(entry -> matches(entry.value().kind() + " "
                                + entry.value().name() + " "
                                + entry.value().status().word() + " "
                                + entry.value().message()))
                        .toList();
        ModelProjection model = application.model();
        return details(
                application,
                new DisplayTableCell(model.label(), null, "models/" + model.key(), null),
                null,
                paged(StatusTableBuilder::units, units),
                paged(KubernetesObjectTableBuilder::objects, objects),
                KubernetesObjectTableBuilder.images(List.of(application)).first(ROWS));
    }

    private DashboardPage details(
            EventAndReportProjection subject,
            DisplayTableCell parent,
            DashboardPage.@Nullable Migration migration,
            DisplayTable... parts) {
        StatusExplanation why = StatusExplanation.of(subject);
        var tables = new ArrayList<DisplayTable>();
        tables.add(KubernetesObjectTableBuilder.warnings(why.warnings()).first(ROWS));
        tables.add(StatusTableBuilder.blockers(
                        why.waitingFor().stream().limit(ROWS).toList())
                .outOf(why.waitingFor().size()));
        tables.add(StatusTableBuilder.leftovers(
                        why.leftovers().stream().limit(ROWS).toList())
                .outOf(why.leftovers().size()));
        tables.addAll(List.of(parts));
        tables.add(StatusTableBuilder.timeline(
                EventHistory.of(subject.timeline(), List.of(), readModel, Instant.now())
                        .reversed(),
                readModel));
        tables.removeIf(table -> table.total() == 0);
        int pages = Stream.of(parts).mapToInt(DashboardPageFactory::pages).max().orElse(0);
        return new DashboardPage(DisplayTableCell.of(subject.label()).text(), parent, why, migration, tables, pages);
    }

    private static DashboardPage.Migration migration(MigrationStatus report) {
        Phase now = report.phase();
        List<Phase> path = now.aborted()
                ? List.of(Phase.ABORT, Phase.ABORTDONE)
                : SUCCESS_PATH.contains(now) ? SUCCESS_PATH : List.of(now);
        HealthLevel current =
                report.outcome() == MigrationStatus.Outcome.SUCCEEDED ? HealthLevel.GOOD : HealthLevel.of(report);
        return new DashboardPage.Migration(
                report.migrationId().value(),
                path.stream()
                        .map(phase -> new DisplayTableCell(
                                phase.word(),
                                phase == now ? current : phase.compareTo(now) < 0 ? HealthLevel.GOOD : null,
                                null,
                                null))
                        .toList(),
                report.locked(),
                report.message());
    }

    private List<ApplicationProjection> applications() {
        return readModel.models().stream()
                .flatMap(model -> model.applications().stream())
                .toList();
    }

    private <S extends EventAndReportProjection> List<S> searchAndSort(
            List<S> subjects, Function<S, Optional<? extends Report>> status) {
        return subjects.stream()
                .filter(subject -> search.isEmpty()
                        || matches(subject.label() + " " + subject.key()
                                + status.apply(subject)
                                        .map(report -> " " + HealthLevel.statusText(report) + " "
                                                + requireNonNullElse(report.reason(), "") + " "
                                                + StatusTableBuilder.messageWithWarnings(report)
                                                + (report instanceof ModelStatus model
                                                        ? " " + ModelTableBuilder.labels(model)
                                                        : ""))
                                        .orElse("")))
                .sorted(comparing(subject -> health(status.apply(subject))))
                .toList();
    }

    private boolean matches(String text) {
        return search.stream().allMatch(text.toLowerCase(Locale.ROOT)::contains);
    }

    private <T> DisplayTable paged(Function<List<T>, DisplayTable> table, List<T> items) {
        int first = Math.clamp(page, 0, Math.max(0, items.size() - 1) / ROWS) * ROWS;
        return table.apply(items.subList(first, Math.min(items.size(), first + ROWS)))
                .outOf(items.size());
    }

    private static DashboardPage list(String title, DisplayTable table) {
        return new DashboardPage(title, null, null, null, List.of(table), pages(table));
    }

    private static int pages(DisplayTable table) {
        return Math.ceilDiv(table.total(), ROWS);
    }

    private static HealthLevel health(Optional<? extends Report> report) {
        return report.map(HealthLevel::of).orElse(HealthLevel.BUSY);
    }

    private static Count count(Stream<HealthLevel> levels) {
        List<HealthLevel> present =
                levels.filter(health -> health != HealthLevel.GONE).toList();
        return new Count(present.size(), Collections.frequency(present, HealthLevel.BAD));
    }
}
