package dev.steward.cli.view;

import dev.steward.events.MessageType;
import dev.steward.events.report.Report;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Passes a report on only if its line differs from the previous line about the same subject. Use one for each wait. */
public final class DuplicateStatusLineFilter implements Consumer<Report> {
    private final Map<String, String> lastLines = new HashMap<>();
    private final Consumer<Report> printer;

    public DuplicateStatusLineFilter(Consumer<Report> printer) {
        this.printer = printer;
    }

    @Override
    public void accept(Report report) {
        String line = StatusReportLineFormatter.of(report);
        if (!line.equals(lastLines.put(MessageType.of(report).type() + " " + report.key(), line))) {
            printer.accept(report);
        }
    }
}
