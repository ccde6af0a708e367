package dev.steward.cli.view;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code total} counts the rows of all its pages. */
public record Table(String title, List<String> columns, List<List<Cell>> rows, int total) {
    /** The columns' names are separated by commas. */
    public static <T> Table of(String title, String columns, List<T> items, Function<T, List<Cell>> row) {
        return new Table(
                title, List.of(columns.split(", ")), items.stream().map(row).toList(), items.size());
    }

    public static List<Cell> row(@Nullable Object... values) {
        var cells = new ArrayList<Cell>();
        for (Object value : values) {
            cells.add(Cell.of(value));
        }
        return cells;
    }

    /** Keeps the first rows, and the total. */
    public Table first(int count) {
        return new Table(title, columns, rows.stream().limit(count).toList(), total);
    }

    public Table outOf(int all) {
        return new Table(title, columns, rows, all);
    }
}
