package dev.steward.sandbox.server;

import java.nio.file.Path;

/** A server that keeps its port and its data from one start to the next, for as long as it is not closed. */
interface Server extends AutoCloseable {
    /** Returns once it serves. Does nothing if it runs. */
    void start();

    void stop();

    /** The folder {@code data} in the server's home, holding all that it has written so far. */
    Path files();

    @Override
    void close();
}
