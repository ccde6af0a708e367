package dev.steward.cli.view;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table for the terminal or the dashboard. {@code total} counts the rows of all its pages. */
public record DisplayTable(String title, List<String> columns, List<List<DisplayTableCell>> rows, int total) {
    /** Returns a table with a row for each item. {@code columns} has the column names, separated by commas. */
    public static <T> DisplayTable of(
            String title, String columns, List<T> items, Function<T, List<DisplayTableCell>> row) {
        return new DisplayTable(
                title, List.of(columns.split(", ")), items.stream().map(row).toList(), items.size());
    }

    public static List<DisplayTableCell> row(@Nullable Object... values) {
        var cells = new ArrayList<DisplayTableCell>();
        for (Object value : values) {
            cells.add(DisplayTableCell.of(value));
        }
        return cells;
    }

    /** Returns a copy with only the first rows and the same total. */
    public DisplayTable first(int count) {
        return new DisplayTable(title, columns, rows.stream().limit(count).toList(), total);
    }

    /** Returns a copy without this column if it is empty in every row. */
    public DisplayTable withoutEmpty(String column) {
        int index = columns.indexOf(column);
        return rows.stream().allMatch(row -> row.get(index).text().isEmpty())
                ? new DisplayTable(
                        title,
                        without(columns, index),
                        rows.stream().map(row -> without(row, index)).toList(),
                        total)
                : this;
    }

    public DisplayTable outOf(int all) {
        return new DisplayTable(title, columns, rows, all);
    }

    private static <T> List<T> without(List<T> items, int index) {
        var rest = new ArrayList<>(items);
        rest.remove(index);
        return List.copyOf(rest);
    }
}
