package dev.steward.system.support;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs single SQL statements, each on a new connection. */
public final class SqlStatements {
    private SqlStatements() {}

    /** Runs the statement, and returns the first column of its rows, if it has any. */
    public static List<String> run(String url, String sql) throws SQLException {
        try (var connection = DriverManager.getConnection(url);
                var statement = connection.createStatement()) {
            var values = new ArrayList<String>();
            if (statement.execute(sql)) {
                for (var rows = statement.getResultSet(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        }
    }
}
