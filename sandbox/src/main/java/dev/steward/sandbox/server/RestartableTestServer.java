package dev.steward.sandbox.server;

import java.nio.file.Path;

/** A server that keeps its port and its data across restarts, until it is closed. */
interface RestartableTestServer extends AutoCloseable {
    /** Starts the server unless it is running, and returns once it answers. */
    void start();

    void stop();

    /** Returns the folder {@code data} in the server's home, which holds all that the server has written so far. */
    Path files();

    @Override
    void close();
}
