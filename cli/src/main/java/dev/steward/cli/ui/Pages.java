package dev.steward.cli.ui;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.steward.cli.state.History;
import dev.steward.cli.state.KnownApplication;
import dev.steward.cli.state.KnownController;
import dev.steward.cli.state.KnownModel;
import dev.steward.cli.state.Standing;
import dev.steward.cli.state.Subject;
import dev.steward.cli.state.World;
import dev.steward.cli.view.Cell;
import dev.steward.cli.view.Explanation;
import dev.steward.cli.view.ObjectTables;
import dev.steward.cli.view.Table;
import dev.steward.cli.view.Tables;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationStatus;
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
 * Makes the screens. Lists are searched and cut here, with what needs a person first, so that a browser gets one page of
 * them however many there are.
 *
 * @param search words that must all occur
 * @param page from 0
 */
record Pages(World world, List<String> search, int page) {
    private static final int ROWS = 100;
    private static final List<Phase> MOVING = List.of(
            Phase.QUIESCE,
            Phase.IMPORT,
            Phase.PROCESSRELATIONS,
            Phase.VALIDATION,
            Phase.SUCCESS,
            Phase.LOGTRANSFER,
            Phase.REAP,
            Phase.DONE);

    /** How many there are of a kind, and how many of them need a person. */
    record Count(long all, long bad) {}

    Map<String, Count> counts() {
        return Map.of(
                "models", count(world.models().stream().map(model -> standing(model.status()))),
                "applications", count(applications().stream().map(application -> standing(application.status()))),
                "controllers", count(world.controllers().stream().map(controller -> standing(controller.status()))),
                "dead-letters", new Count(world.letterCount(), 0));
    }

    Optional<Page> at(String path) {
        List<String> parts = List.of(path.split("/", -1));
        if (parts.size() == 1) {
            return Optional.ofNullable(
                    switch (path) {
                        case "models" -> models();
                        case "applications" ->
                            list(
                                    "Applications",
                                    paged(Tables::applications, found(applications(), KnownApplication::status)));
                        case "controllers" ->
                            list(
                                    "External controllers",
                                    paged(Tables::controllers, found(world.controllers(), KnownController::status)));
                        case "dead-letters" ->
                            list(
                                    "Dead letters",
                                    paged(
                                            Tables::letters,
                                            world.letters().stream()
                                                    .filter(letter -> matches(
                                                            letter.id() + " " + letter.origin() + " " + letter.cause()))
                                                    .toList()));
                        default -> null;
                    });
        }
        Optional<KnownModel> model = world.models().stream()
                .filter(it -> it.key().equals(parts.get(1)))
                .findFirst();
        return switch (parts.getFirst()) {
            case "models" -> model.map(this::model);
            case "applications" ->
                model.flatMap(it -> it.findApplication(parts.getLast())).map(this::application);
            case "controllers" ->
                world.controllers().stream()
                        .filter(it -> it.key().equals(parts.get(1)))
                        .findFirst()
                        .map(it -> details(
                                it,
                                new Cell("External controllers", null, "controllers", null),
                                null,
                                Tables.controllers(List.of(it))));
            default -> Optional.empty();
        };
    }

    private Page models() {
        List<KnownModel> models = found(world.models(), KnownModel::status);
        Table table = paged(Tables::models, models);
        Table migrations = Tables.migrations(models.stream()
                .filter(model -> model.latest(MigrationStatus.class)
                        .filter(report -> Standing.of(report) != Standing.GONE)
                        .isPresent())
                .limit(ROWS)
                .toList());
        return new Page(
                "Models",
                null,
                null,
                null,
                migrations.rows().isEmpty() ? List.of(table) : List.of(table, migrations),
                pages(table));
    }

    private Page model(KnownModel model) {
        return details(
                model,
                new Cell("Models", null, "models", null),
                model.latest(MigrationStatus.class).map(Pages::migration).orElse(null),
                paged(Tables::applications, found(model.applications(), KnownApplication::status)));
    }

    private Page application(KnownApplication application) {
        List<Unit> units = application.status().map(ApplicationStatus::units).orElse(List.of()).stream()
                .filter(unit ->
                        matches(unit.name() + " " + unit.status().word() + " " + unit.address() + " " + unit.message()))
                .toList();
        List<ObjectTables.Entry<ObjectStatus>> objects = ObjectTables.objectsOf(List.of(application)).stream()
                .filter(entry -> matches(entry.value().kind() + " "
                        + entry.value().name() + " " + entry.value().status().word() + " "
                        + entry.value().message()))
                .toList();
        KnownModel model = application.model();
        return details(
                application,
                new Cell(model.label(), null, "models/" + model.key(), null),
                null,
                paged(Tables::units, units),
                paged(ObjectTables::objects, objects),
                ObjectTables.images(List.of(application)).first(ROWS));
    }

    private Page details(Subject subject, Cell parent, Page.@Nullable Migration migration, Table... parts) {
        Explanation why = Explanation.of(subject);
        var tables = new ArrayList<Table>();
        tables.add(ObjectTables.warnings(why.warnings()).first(ROWS));
        tables.add(Tables.blockers(why.waitingFor().stream().limit(ROWS).toList())
                .outOf(why.waitingFor().size()));
        tables.add(Tables.leftovers(why.leftovers().stream().limit(ROWS).toList())
                .outOf(why.leftovers().size()));
        tables.addAll(List.of(parts));
        tables.add(Tables.timeline(
                History.of(subject.timeline(), List.of(), world, Instant.now()).reversed(), world));
        tables.removeIf(table -> table.total() == 0);
        int pages = Stream.of(parts).mapToInt(Pages::pages).max().orElse(0);
        return new Page(Cell.of(subject.label()).text(), parent, why, migration, tables, pages);
    }

    private static Page.Migration migration(MigrationStatus report) {
        Phase now = report.phase();
        List<Phase> path =
                now.aborted() ? List.of(Phase.ABORT, Phase.ABORTDONE) : MOVING.contains(now) ? MOVING : List.of(now);
        Standing current = report.outcome() == MigrationStatus.Outcome.SUCCEEDED ? Standing.GOOD : Standing.of(report);
        return new Page.Migration(
                report.migrationId().value(),
                path.stream()
                        .map(phase -> new Cell(
                                phase.word(),
                                phase == now ? current : phase.compareTo(now) < 0 ? Standing.GOOD : null,
                                null,
                                null))
                        .toList(),
                report.locked(),
                report.message());
    }

    private List<KnownApplication> applications() {
        return world.models().stream()
                .flatMap(model -> model.applications().stream())
                .toList();
    }

    private <S extends Subject> List<S> found(List<S> subjects, Function<S, Optional<? extends Report>> status) {
        return subjects.stream()
                .filter(subject -> search.isEmpty()
                        || matches(subject.label() + " " + subject.key()
                                + status.apply(subject)
                                        .map(report -> " " + Standing.word(report) + " "
                                                + requireNonNullElse(report.reason(), "") + " "
                                                + (report instanceof ApplicationStatus application
                                                        ? Tables.messageWithWarnings(application)
                                                        : report.message()))
                                        .orElse("")))
                .sorted(comparing(subject -> standing(status.apply(subject))))
                .toList();
    }

    private boolean matches(String text) {
        return search.stream().allMatch(text.toLowerCase(Locale.ROOT)::contains);
    }

    private <T> Table paged(Function<List<T>, Table> table, List<T> items) {
        int first = Math.clamp(page, 0, Math.max(0, items.size() - 1) / ROWS) * ROWS;
        return table.apply(items.subList(first, Math.min(items.size(), first + ROWS)))
                .outOf(items.size());
    }

    private static Page list(String title, Table table) {
        return new Page(title, null, null, null, List.of(table), pages(table));
    }

    private static int pages(Table table) {
        return Math.ceilDiv(table.total(), ROWS);
    }

    private static Standing standing(Optional<? extends Report> report) {
        return report.map(Standing::of).orElse(Standing.BUSY);
    }

    private static Count count(Stream<Standing> standings) {
        List<Standing> present =
                standings.filter(standing -> standing != Standing.GONE).toList();
        return new Count(present.size(), Collections.frequency(present, Standing.BAD));
    }
}
