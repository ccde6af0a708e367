package dev.steward.cli.ui;

import dev.steward.cli.view.DisplayTable;
import dev.steward.cli.view.DisplayTableCell;
import dev.steward.cli.view.StatusExplanation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One screen of the dashboard.
 *
 * @param parent the link to the screen above this one
 * @param pages the number of pages of its longest list
 */
record DashboardPage(
        String title,
        @Nullable DisplayTableCell parent,
        @Nullable StatusExplanation why,
        DashboardPage.@Nullable Migration migration,
        List<DisplayTable> tables,
        int pages) {
    /** The progress of a migration. Each phase that has been reached has a health level. */
    record Migration(String id, List<DisplayTableCell> phases, boolean locked, String message) {}
}
