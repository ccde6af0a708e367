package dev.steward.runtime.intake;

import jakarta.persistence.PersistenceException;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionException;

/** Tells a failure that one event brings on from an outage, which is waited out. */
final class Faults {
    /** SQLSTATE classes: bad data, a violated constraint, a value past one of PostgreSQL's limits. */
    private static final Pattern DATA_FAULT = Pattern.compile("(22|23|54)...");

    private Faults() {}

    /** Any database trouble that is not plainly about the data counts as an outage, since waiting loses nothing. */
    static boolean isOutage(RuntimeException failure) {
        boolean database = false;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql) {
                return !DATA_FAULT.matcher(String.valueOf(sql.getSQLState())).matches();
            }
            database |= cause instanceof DataAccessException
                    || cause instanceof TransactionException
                    || cause instanceof PersistenceException;
        }
        return database;
    }
}
