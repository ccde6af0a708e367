package dev.steward.system.model;

import dev.steward.events.Topic;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.support.SqlStatements;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** Holds the undertaker at the steps between its database and Kafka, and tells how far it has got. */
record UndertakerDatabase(String url) {
    /** Keeps intake from storing anything until the connection is closed. */
    Connection holdIntake() throws SQLException {
        Connection connection = DriverManager.getConnection(url);
        connection.setAutoCommit(false);
        try (var statement = connection.createStatement()) {
            statement.execute("LOCK TABLE undertaker.intake_offset IN EXCLUSIVE MODE");
        }
        return connection;
    }

    /** Keeps the model's messages to the other services in the outbox, behind a row that is never due. Its reports still go out. */
    void holdLifeMessages(ModelDriver model) throws SQLException {
        SqlStatements.run(
                url,
                "INSERT INTO undertaker.outbox (topic, stream, headers, retry_at) VALUES ('%s', '%s', '{}', 'infinity')"
                        .formatted(Topic.LIFE.nameUnder(Topic.DEFAULT_PREFIX), model.uuid()));
    }

    void releaseLifeMessages(ModelDriver model) throws SQLException {
        SqlStatements.run(
                url,
                "DELETE FROM undertaker.outbox WHERE stream = '%s' AND retry_at = 'infinity'".formatted(model.uuid()));
    }

    boolean hasStoredAcceptance(ModelDriver model) throws SQLException {
        return exists("undertaker.model WHERE id = '%s' AND progress::json ->> 'stage' = 'ACCEPTING'"
                .formatted(model.uuid()));
    }

    /** Returns whether the model has a run in progress, or its last run has failed. */
    boolean isWorkingOn(ModelDriver model) throws SQLException {
        return exists(
                "undertaker.work WHERE subject = '%s' AND (token IS NOT NULL OR failures > 0)".formatted(model.uuid()));
    }

    void empty() throws SQLException {
        SqlStatements.run(url, "DROP SCHEMA undertaker CASCADE");
    }

    private boolean exists(String rows) throws SQLException {
        return !SqlStatements.run(url, "SELECT 1 FROM " + rows).isEmpty();
    }
}
