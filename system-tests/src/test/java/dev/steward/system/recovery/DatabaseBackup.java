package dev.steward.system.recovery;

import dev.steward.system.support.DedicatedSandbox;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.flywaydb.core.Flyway;
import org.postgresql.PGConnection;

/**
 * All rows of the four services' schemas. Each table has a line with its name, followed by its rows in the text
 * format of {@code COPY}.
 */
record DatabaseBackup(String text) {
    private static final String HEADING = "== ";

    static DatabaseBackup take(DedicatedSandbox steward) throws SQLException, IOException {
        var text = new StringWriter();
        try (var connection = DriverManager.getConnection(steward.postgres.url())) {
            for (String table : steward.query(
                    "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema') ORDER BY 1")) {
                text.write(HEADING + table + "\n");
                connection.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY " + table + " TO STDOUT", text);
            }
        }
        return new DatabaseBackup(text.toString());
    }

    static void dropAll(DedicatedSandbox steward) throws SQLException {
        steward.query("DROP SCHEMA IF EXISTS " + String.join(", ", DedicatedSandbox.SCHEMAS) + " CASCADE");
    }

    /** Recreates the tables with exactly the migrations in the backup's Flyway histories, and loads the rows. */
    void restore(DedicatedSandbox steward) throws SQLException, IOException {
        dropAll(steward);
        var tables = new LinkedHashMap<String, String>();
        Pattern.compile("(?m)^" + HEADING)
                .splitAsStream(text)
                .skip(1)
                .map(part -> part.split("\n", 2))
                .forEach(part -> tables.put(part[0], part[1]));
        for (String schema : DedicatedSandbox.SCHEMAS) {
            migrate(steward, schema, "flyway_runtime_history", "common-runtime", "runtime", tables);
            migrate(
                    steward,
                    schema,
                    "flyway_schema_history",
                    schema.replace('_', '-') + "-service",
                    "migration",
                    tables);
        }
        try (var connection = DriverManager.getConnection(steward.postgres.url())) {
            for (var table : tables.entrySet()) {
                steward.query("TRUNCATE " + table.getKey());
                connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn("COPY " + table.getKey() + " FROM STDIN", new StringReader(table.getValue()));
            }
        }
    }

    private static void migrate(
            DedicatedSandbox steward,
            String schema,
            String history,
            String module,
            String folder,
            Map<String, String> tables) {
        Flyway.configure()
                .dataSource(steward.postgres.url(), null, null)
                .defaultSchema(schema)
                .table(history)
                .baselineOnMigrate(true)
                .baselineVersion("0")
                .locations("filesystem:../" + module + "/src/main/resources/db/" + folder)
                .target(tables.get(schema + "." + history)
                        .lines()
                        .toList()
                        .getLast()
                        .split("\t", -1)[1])
                .load()
                .migrate();
    }
}
