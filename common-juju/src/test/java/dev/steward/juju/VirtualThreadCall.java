package dev.steward.juju;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A blocking call on a virtual thread of its own. */
record VirtualThreadCall<T>(Thread thread, FutureTask<T> task) {
    static <T> VirtualThreadCall<T> run(Callable<T> call) {
        var task = new FutureTask<>(call);
        return new VirtualThreadCall<>(Thread.startVirtualThread(task), task);
    }

    /** Returns once the call is waiting for something. */
    static <T> VirtualThreadCall<T> blocked(Callable<T> call) {
        VirtualThreadCall<T> background = run(call);
        await().pollInterval(Duration.ofMillis(5)).until(() -> background.thread.getState() == Thread.State.WAITING);
        return background;
    }

    T result() throws Exception {
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    void assertInterruptible() {
        thread.interrupt();
        assertThrows(InterruptedException.class, this::result);
    }
}
