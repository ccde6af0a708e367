package dev.steward.runtime.intake;

import java.sql.SQLException;
import java.util.regex.Pattern;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.transaction.CannotCreateTransactionException;

/** Tells a failure that one event brings on from an outage, which is waited out. */
final class Faults {
    /** SQLSTATE classes: bad data, a violated constraint, a value past one of PostgreSQL's limits. */
    private static final Pattern DATA_FAULT = Pattern.compile("(22|23|54)...");

    private Faults() {}

    /**
     * Whatever the driver reports counts as an outage unless it is plainly about the data, since waiting loses nothing.
     * What failed without the driver would fail again, unless it was a lost race.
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
