package dev.steward.sandbox.host;

/** Runs an action if the JVM exits, as on Ctrl-C, before this is closed. */
public final class ExitHook implements AutoCloseable {
    private final Thread hook;

    private ExitHook(Thread hook) {
        this.hook = hook;
    }

    public static ExitHook run(Runnable action) {
        var hook = new Thread(action, "sandbox-exit");
        Runtime.getRuntime().addShutdownHook(hook);
        return new ExitHook(hook);
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The JVM is already exiting, so the action runs anyway.
        }
    }
}
