package dev.steward.events.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.Reason.Use;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Keeps the tables of reasons in the docs equal to {@link Reason}. */
class StatusReasonDocsTest {
    private static final Path DOCS = Path.of("../docs");
    private static final Pattern CODE = Pattern.compile("`([A-Z][A-Za-z]*)`");

    /** Identifies a Markdown table by its header row, which it gives up to the column of the reasons. */
    private record Table(String page, String header) {
        List<String> codes() throws IOException {
            int column = header.split("\\|", -1).length - 1;
            List<String> rows = Files.readAllLines(DOCS.resolve(page)).stream()
                    .dropWhile(line -> !line.startsWith(header))
                    .takeWhile(line -> line.startsWith("|"))
                    .skip(1)
                    .toList();
            assertThat(rows).as("the rows of %s", this).isNotEmpty();
            return rows.stream()
                    .flatMap(row -> CODE.matcher(row.split("\\|", -1)[column]).results())
                    .map(code -> code.group(1))
                    .toList();
        }
    }

    @ParameterizedTest
    @EnumSource
    void theDocsListEveryReasonOfAUseAndNoOther(Use use) throws IOException {
        Set<String> documented = new TreeSet<>();
        for (Table table : tables(use)) {
            documented.addAll(table.codes());
        }

        assertThat(documented)
                .as("the reasons in %s", tables(use))
                .containsExactlyInAnyOrderElementsOf(Stream.of(Reason.values())
                        .filter(reason -> reason.isUsedIn(use))
                        .map(Reason::code)
                        .toList());
    }

    @ParameterizedTest
    @EnumSource
    void everyReasonHasAUseAndIsFoundByItsCode(Reason reason) {
        assertThat(Use.values()).anyMatch(reason::isUsedIn);
        assertThat(Reason.of(reason.code())).contains(reason);
    }

    private static List<Table> tables(Use use) {
        return switch (use) {
            case APPLICATION -> List.of(new Table("provisioner.md", "| Status | Reason"));
            case WARNING -> List.of(new Table("drift.md", "| Reason"));
            case MODEL -> List.of(new Table("undertaker.md", "| Status | Reason"));
            case MODEL_WARNING -> List.of(new Table("undertaker.md", "| Warning"));
            case MIGRATION -> List.of(new Table("migration-minion.md", "| Outcome | Reason"));
            case AGENT -> List.of(new Table("migration-minion.md", "| Reason"), new Table("agent.md", "| Reason"));
            case CONTROLLER -> List.of(new Table("controller-updater.md", "| Status | Reason"));
        };
    }
}
