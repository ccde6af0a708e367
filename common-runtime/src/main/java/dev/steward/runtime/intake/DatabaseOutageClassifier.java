package dev.steward.runtime.intake;

import java.sql.SQLException;
import java.util.regex.Pattern;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.transaction.CannotCreateTransactionException;

/** Tells a database outage, which intake waits out, from a failure that one event causes, which makes a dead letter. */
final class DatabaseOutageClassifier {
    /** These SQLSTATE classes mean bad data, a violated constraint, and a value beyond one of PostgreSQL's limits. */
    private static final Pattern DATA_FAULT = Pattern.compile("(22|23|54)...");

    private DatabaseOutageClassifier() {}

    /**
     * Returns true for any SQL error that is not clearly about the data, because waiting loses nothing. Any other
     * failure would happen again, unless it is transient, such as a lost race, or there was no connection.
     */
    static boolean isOutage(RuntimeException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql) {
                return !DATA_FAULT.matcher(String.valueOf(sql.getSQLState())).matches();
            }
        }
        return failure instanceof TransientDataAccessException
                || failure instanceof DataAccessResourceFailureException
                || failure instanceof CannotCreateTransactionException;
    }
}
