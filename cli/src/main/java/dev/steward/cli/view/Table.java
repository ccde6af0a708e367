package dev.steward.cli.view;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table for the terminal or the dashboard. {@code total} counts the rows of all its pages. */
public record Table(String title, List<String> columns, List<List<TableCell>> rows, int total) {
    /** Returns a table with a row for each item. {@code columns} has the column names, separated by commas. */
    public static <T> Table of(String title, String columns, List<T> items, Function<T, List<TableCell>> row) {
        return new Table(
                title, List.of(columns.split(", ")), items.stream().map(row).toList(), items.size());
    }

    public static List<TableCell> row(@Nullable Object... values) {
        var cells = new ArrayList<TableCell>();
        for (Object value : values) {
            cells.add(TableCell.of(value));
        }
        return cells;
    }

    /** Returns a copy with only the first rows and the same total. */
    public Table first(int count) {
        return new Table(title, columns, rows.stream().limit(count).toList(), total);
    }

    public Table outOf(int all) {
        return new Table(title, columns, rows, all);
    }
}
