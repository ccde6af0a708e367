package dev.steward.cli.view;

import dev.steward.events.SafeText;
import dev.steward.events.codec.Json;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** Prints text, JSON or YAML. It replaces or escapes control characters, so that no event can control the terminal. */
public record TerminalPrinter(PrintWriter out, TerminalPrinter.Format format, boolean colour) {
    public enum Format {
        TEXT,
        JSON,
        YAML
    }

    private static final int LINE_LENGTH = 4000;
    private static final int WIDEST_COLUMN = 64;

    public static void print(PrintWriter stream, String line) {
        stream.println(SafeText.printable(line, LINE_LENGTH));
        stream.flush();
    }

    /** Prints the line if the format is text. */
    public void printText(String line) {
        if (format == Format.TEXT) {
            print(out, line);
        }
    }

    /** Prints the tables that have rows, each followed by an empty line, if the format is text. */
    public void show(List<DisplayTable> tables) {
        if (format == Format.TEXT) {
            tables.stream().filter(table -> !table.rows().isEmpty()).forEach(this::table);
            out.flush();
        }
    }

    public void show(StatusExplanation why, Instant now) {
        if (format != Format.TEXT) {
            return;
        }
        out.println(DisplayTableCell.of(why.subject()).text() + ": "
                + coloured(new DisplayTableCell(why.status(), why.standing(), null, null))
                + DisplayTableCell.of((why.reason() == null ? "" : " (" + why.reason() + ")")
                                + (why.since() == null ? "" : ", since " + RelativeTime.of(why.since(), now)))
                        .text());
        if (!why.message().isEmpty()) {
            printText("  " + why.message());
        }
        if (why.deadline() != null) {
            printText((why.retired() ? "  It is retired until " : "  Force ends the destroy by ")
                    + RelativeTime.of(why.deadline(), now));
        }
        printText("");
        show(List.of(
                StatusTableBuilder.blockers(why.waitingFor()),
                StatusTableBuilder.leftovers(why.leftovers()),
                KubernetesObjectTableBuilder.warnings(why.warnings())));
        if (!why.advice().isEmpty()) {
            printText("What to do:");
            why.advice().forEach(sentence -> printText("  " + sentence));
        } else if (why.waitingFor().isEmpty() && why.reason() == null) {
            printText(why.warnings().isEmpty() ? "It waits for nothing." : "Look at the warnings above.");
        }
    }

    /**
     * Prints the value if the format is JSON or YAML. In a stream, each value is one line of JSON or one YAML document.
     */
    public void printData(Object value, boolean inStream) {
        if (format == Format.TEXT) {
            return;
        }
        Object plain = JsonMapper.shared().readValue(Json.write(value), Object.class);
        if (format == Format.JSON) {
            var writer = JsonMapper.shared().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);
            out.println((inStream ? writer : writer.withDefaultPrettyPrinter()).writeValueAsString(plain));
        } else {
            var options = new DumperOptions();
            options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
            options.setAllowUnicode(false);
            options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
            options.setSplitLines(false);
            options.setExplicitStart(inStream);
            out.print(new Yaml(options).dump(plain));
        }
        out.flush();
    }

    private void table(DisplayTable table) {
        List<List<DisplayTableCell>> rows = new ArrayList<>(table.rows());
        rows.addFirst(table.columns().stream()
                .map(column -> DisplayTableCell.of(column.toUpperCase(Locale.ROOT)))
                .toList());
        int[] widths = IntStream.range(0, table.columns().size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).text().length())
                        .filter(width -> width <= WIDEST_COLUMN)
                        .max()
                        .orElse(0))
                .toArray();
        for (List<DisplayTableCell> row : rows) {
            var line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                line.append(coloured(row.get(column)))
                        .repeat(
                                ' ',
                                2
                                        + Math.max(
                                                0,
                                                widths[column]
                                                        - row.get(column).text().length()));
            }
            out.println(line.toString().stripTrailing());
        }
        if (table.total() > table.rows().size()) {
            out.println("... and " + (table.total() - table.rows().size()) + " more, which --all shows");
        }
        out.println();
    }

    private String coloured(DisplayTableCell cell) {
        if (!colour || cell.standing() == null) {
            return cell.text();
        }
        String code = switch (cell.standing()) {
            case BAD -> "31";
            case BUSY -> "33";
            case IDLE -> "36";
            case GOOD -> "32";
            case GONE -> "2";
        };
        return "\033[" + code + "m" + cell.text() + "\033[0m";
    }
}
