package dev.steward.cli.ui;

import dev.steward.cli.view.Cell;
import dev.steward.cli.view.Explanation;
import dev.steward.cli.view.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One screen of the dashboard.
 *
 * @param parent where the screen belongs
 * @param pages how many its longest list has
 */
record Page(
        String title,
        @Nullable Cell parent,
        @Nullable Explanation why,
        Page.@Nullable Migration migration,
        List<Table> tables,
        int pages) {
    /** {@code phases} are those of its path, each with its standing if it has been reached. */
    record Migration(String id, List<Cell> phases, boolean locked, String message) {}
}
