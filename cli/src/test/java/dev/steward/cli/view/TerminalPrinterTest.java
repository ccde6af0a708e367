package dev.steward.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.client.readmodel.HealthLevel;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.yaml.snakeyaml.Yaml;

class TerminalPrinterTest {
    private static final String HOSTILE = "a\033[2J\r\nb\u009b\u202e @|red c|@";

    private final StringWriter out = new StringWriter();

    @Test
    void columnsLineUpAndOnlyAStatusIsColoured() {
        DisplayTable table = DisplayTable.of(
                "T",
                "Name, Status, Note",
                List.of("db", "longer"),
                name -> DisplayTable.row(name, new DisplayTableCell("ok", HealthLevel.GOOD, null, null), HOSTILE));
        new TerminalPrinter(new PrintWriter(out), TerminalPrinter.Format.TEXT, true).show(List.of(table));

        assertThat(out.toString())
                .startsWith(
                        "NAME    STATUS  NOTE\ndb      \033[32mok\033[0m      a\uFFFD[2J b\uFFFD\uFFFD @|red c|@\n");
    }

    @ParameterizedTest
    @EnumSource(names = {"JSON", "YAML"})
    void jsonAndYamlKeepTheWholeTextInPrintableAscii(TerminalPrinter.Format format) {
        var terminal = new TerminalPrinter(new PrintWriter(out), format, true);
        terminal.printText("for people");
        terminal.printData(Map.of("text", HOSTILE), false);

        assertThat(out.toString()).matches("[ -~\n]+");
        assertThat(new Yaml().<Object>load(out.toString())).isEqualTo(Map.of("text", HOSTILE));
    }
}
